#pragma once

#include <llvm/Support/Error.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace irloom::algorithms {

class Recorder;

enum class VisitingOrder : std::uint8_t { ReversePostorder, Postorder, Text, ReverseText };
/// As `--order` takes them, in the order of the enumeration.
std::vector<std::string> orderNames();

struct Settings {
    static constexpr unsigned mostRegisters = 32;
    unsigned registers = 3;
    /// If there is none, the one that suits the direction of the analysis.
    std::optional<VisitingOrder> order;
};

struct CodeLine {
    const char* text;
    /// What a class can guess before a step of this line, with `{0}` for the step's subject. It may be null.
    const char* asks = nullptr;
};

struct Algorithm {
    enum class Family : std::uint8_t { Dataflow, Analysis, Transformation, Allocation };
    /// On the command line.
    const char* name;
    const char* title;
    Family family;
    std::vector<CodeLine> pseudocode;
    /// It gets a valid function, which is a copy if it is a transformation.
    llvm::Error (*run)(Recorder& trace, const Settings& settings);
};

/// Each is defined in the file of its name.
extern const Algorithm dominators, frontiers, ssaConstruction, ssaDestruction, liveVariables, reachingDefinitions,
    availableExpressions, constantPropagation, valueNumbering, deadCode, colouring, linearScan;

/// In the order of a course.
std::span<const Algorithm* const> allAlgorithms();
std::vector<std::string> algorithmNames();
/// Null if there is none.
const Algorithm* algorithmNamed(std::string_view name);

} // namespace irloom::algorithms

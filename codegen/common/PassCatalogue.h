#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace irloom {

/// What a pass runs on.
enum class PassLevel : std::uint8_t { Module, CallGraph, Function, Loop };

struct PassInfo {
    std::string name;
    PassLevel level = PassLevel::Module;
};

/// Every pass on IR that LLVM has, by name.
const std::vector<PassInfo>& knownPasses();
/// Null for a name that is no pass. Parameters, as in `sroa<modify-cfg>`, may follow the name.
const PassInfo* findPass(llvm::StringRef name);

/// Whether LLVM itself knows the name in a pipeline: a pass, or a word such as `function` or `require`.
bool isBuiltIn(llvm::StringRef name);

/// Names such as `print<domtree>`.
const std::vector<std::string>& knownPrinters();

/// A sentence for each pass that courses teach, and nothing for the others.
llvm::StringRef explanationOf(llvm::StringRef pass);

} // namespace irloom

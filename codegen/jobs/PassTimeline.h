#pragma once

#include "codegen/jobs/AssemblyJob.h"
#include "codegen/jobs/ProofVerdict.h"
#include "model/listing/Listing.h"

#include <string>
#include <tuple>

namespace irloom {

/// What a machine instruction does with a stack slot that the register allocator made.
struct SlotUse {
    bool spills = false;
    bool reloads = false;
};

struct FrozenLine {
    /// Lasts from pass to pass.
    InstructionId id;
    std::string text;
    /// Only in the code generator.
    IrOrigin origin = IrOrigin::None;
    SlotUse slotUse;
    friend auto fieldsOf(FrozenLine& self) { return std::tie(self.id, self.text, self.origin, self.slotUse); }
};

struct FrozenPort {
    int target = 0;
    PortKind kind = PortKind::Always;
    std::string label;
    friend auto fieldsOf(FrozenPort& self) { return std::tie(self.target, self.kind, self.label); }
};

struct FrozenBlock {
    BlockId id;
    std::string name;
    std::vector<FrozenLine> lines;
    std::vector<FrozenPort> ports;
    friend auto fieldsOf(FrozenBlock& self) { return std::tie(self.id, self.name, self.lines, self.ports); }
};

/// A function as it was printed at one moment of a pipeline. It is empty if there was no such function.
struct FrozenFunction {
    /// The comment that lists its attributes.
    std::string attributes;
    std::string header;
    std::vector<FrozenBlock> blocks;
    /// Whether its lines are Machine IR.
    bool isMachine = false;
    friend auto fieldsOf(FrozenFunction& self) {
        return std::tie(self.attributes, self.header, self.blocks, self.isMachine);
    }
};

/// The module's variables, aliases and declarations are kept as one more function, of one block, under this name.
inline constexpr std::string_view globalsName = "globals";

struct FunctionVersion {
    /// With its `@`.
    std::string name;
    /// An encoded `FrozenFunction`: of many thousands, only those that are looked at are decoded. Empty once it is
    /// gone.
    std::string bytes;
    bool isNew = false;
    FrozenFunction thawed() const;

    friend auto fieldsOf(FunctionVersion& self) { return std::tie(self.name, self.bytes, self.isNew); }
};

struct Remark {
    enum class Kind : std::uint8_t { Passed, Missed, Analysis };
    Kind kind = Kind::Passed;
    std::string pass;
    std::string function;
    std::string message;
    /// The line that it is about, or else the first of that block. No id if the pass did not say.
    InstructionId subject;
    /// That line in the job's text, or 0 if a pass made it.
    unsigned line = 0;
    /// In the main source file, if there is debug info.
    unsigned sourceLine = 0;
    friend auto fieldsOf(Remark& self) {
        return std::tie(self.kind, self.pass, self.function, self.message, self.subject, self.line, self.sourceLine);
    }
};

/// One run of a pass that changed something.
struct PassStep {
    std::string pass;
    /// What it ran on, with its `@`. Empty for the module, or for several functions at once.
    std::string function;
    /// How many passes had ended by the end of this one, whether or not they changed anything.
    std::size_t passesRun = 0;
    /// Of `function`, or else of the module.
    std::size_t instructionsBefore = 0;
    std::size_t instructionsAfter = 0;
    std::vector<FunctionVersion> changes;
    std::vector<Remark> remarks;
    /// Only if the job was to prove its steps: the worst among the functions that changed, and why.
    std::optional<ProofVerdict> verdict;
    std::string reason;
    /// Such a step has no module to get back, and no verdict.
    bool isOfCodeGenerator = false;
    /// How many machine instructions of `function` do so after the step.
    std::size_t spills = 0;
    std::size_t reloads = 0;

    /// Null if the step left that function as it was.
    const FunctionVersion* changeOf(std::string_view name) const;
    friend auto fieldsOf(PassStep& self) {
        return std::tie(self.pass, self.function, self.passesRun, self.instructionsBefore, self.instructionsAfter,
                        self.changes, self.remarks, self.verdict, self.reason, self.isOfCodeGenerator, self.spills,
                        self.reloads);
    }
};

/// A function as the code generator got it, and as it left it.
struct GeneratedFunction {
    /// With the ids that the code generator's steps use.
    FunctionVersion input;
    std::vector<AssemblyLine> assembly;

    friend auto fieldsOf(GeneratedFunction& self) { return std::tie(self.input, self.assembly); }
};

struct PassTimeline {
    /// As it was given to LLVM.
    std::string pipeline;
    /// Only of the functions that some step changes.
    std::vector<FunctionVersion> originals;
    std::vector<PassStep> steps;
    /// The first remarks of the passes that changed nothing, which often say why.
    std::vector<Remark> otherRemarks;
    std::size_t passesRun = 0;
    /// Of the module.
    std::size_t instructionsBefore = 0;
    std::size_t instructionsAfter = 0;

    /// The triple that the code generator worked for. Empty if the timeline ends with IR.
    std::string target;
    std::vector<GeneratedFunction> generated;

    /// Null if no code was generated for that function.
    const GeneratedFunction* generatedFor(std::string_view name) const;
    /// The function as the step at that index got it.
    FrozenFunction functionBefore(std::size_t index, std::string_view name) const;
    /// The function after the first `stepCount` steps.
    FrozenFunction functionAfter(std::size_t stepCount, std::string_view name) const;
    /// Each that a step changes, adds or removes, in the order of their first changes.
    std::vector<std::string> changedFunctions() const;
    /// A sentence with the counts.
    std::string summary() const;

    friend auto fieldsOf(PassTimeline& self) {
        return std::tie(self.pipeline, self.originals, self.steps, self.otherRemarks, self.passesRun,
                        self.instructionsBefore, self.instructionsAfter, self.target, self.generated);
    }
};

} // namespace irloom

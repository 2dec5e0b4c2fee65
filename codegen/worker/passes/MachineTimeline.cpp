#include "codegen/worker/passes/MachineTimeline.h"

#include "codegen/jobs/Wire.h"
#include "codegen/worker/machine/MachineFreezer.h"
#include "codegen/worker/native/AssemblyReader.h"
#include "codegen/worker/native/NativeCode.h"
#include "codegen/worker/native/Tracing.h"
#include "codegen/worker/passes/Freezer.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/core/Snapshot.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/Module.h>

namespace irloom {

namespace {

/// Makes a step of each pass after which a function is another.
class MachineRecorder {
public:
    MachineRecorder(const Snapshot& snapshot, bool recordsCode, PassTimeline& timeline)
        : m_timeline(timeline), m_recordsCode(recordsCode), m_identities(snapshot),
          m_freezer(snapshot.module(), &m_identities) {
        for (const llvm::Function& function : snapshot.module()) {
            if (function.isDeclarationForLinker())
                continue;
            Known& known = m_known[&function] = {.name = nameOf(function), .survey = surveyOf(function)};
            std::uint32_t number = 0;
            known.input =
                wire::encode(freeze(function, [&number](const llvm::Instruction&) { return IrOrigin{++number}; }));
        }
    }

    void afterPass(const std::string& pass, const llvm::Function& function, const llvm::MachineFunction* machine) {
        if (function.isDeclarationForLinker())
            return;
        Known& known = m_known[&function];
        const bool isNew = known.name.empty();
        if (isNew)
            known.name = nameOf(function);
        ++m_timeline.passesRun;
        const bool isMachine = machine && !machine->empty();
        if (known.isMachine && !isMachine)
            return;
        known.isMachine = isMachine;
        const CodeSurvey now = isMachine ? surveyOf(*machine) : surveyOf(function);
        const CodeSurvey before = std::exchange(known.survey, now);
        if (now.digest == before.digest)
            return;
        const FrozenFunction frozen =
            isMachine && m_recordsCode
                ? known.freezer.freeze(*machine, known.name)
                : freeze(function, [](const llvm::Instruction& each) { return originOf(each.getDebugLoc()); });
        m_timeline.steps.push_back({.pass = pass,
                                    .function = known.name,
                                    .passesRun = m_timeline.passesRun,
                                    .instructionsBefore = before.instructions,
                                    .instructionsAfter = now.instructions,
                                    .changes = {{known.name, wire::encode(frozen), isNew}},
                                    .isOfCodeGenerator = true,
                                    .spills = now.spills,
                                    .reloads = now.reloads});
    }

    void finish(const llvm::Triple& target, llvm::ArrayRef<const llvm::Function*> printed,
                llvm::ArrayRef<llvm::StringRef> bodies) {
        for (const auto [function, body] : llvm::zip(printed, bodies))
            m_known[function].assembly = readAssembly(body.str(), target, {}, {});
        llvm::StringSet<> hasOriginal;
        for (const FunctionVersion& original : m_timeline.originals)
            hasOriginal.insert(original.name);
        m_timeline.target = target.str();
        m_timeline.instructionsAfter = 0;
        for (Known& known : llvm::make_second_range(m_known)) {
            m_timeline.instructionsAfter += known.isMachine ? known.survey.instructions : 0;
            if (!hasOriginal.contains(known.name))
                m_timeline.originals.push_back({known.name, known.input});
            m_timeline.generated.push_back({{known.name, std::move(known.input)}, std::move(known.assembly)});
        }
    }

private:
    struct Known {
        std::string name;
        CodeSurvey survey;
        /// An encoded `FrozenFunction`. Empty for a function that the code generator made.
        std::string input;
        bool isMachine = false;
        MachineFreezer freezer;
        std::vector<AssemblyLine> assembly;
    };

    FrozenFunction freeze(const llvm::Function& function,
                          llvm::function_ref<IrOrigin(const llvm::Instruction&)> findOrigin) {
        if (!m_recordsCode)
            return {};
        FrozenFunction frozen = FunctionVersion{.bytes = m_freezer.freeze(function).bytes}.thawed();
        for (auto [block, listed] : llvm::zip(function, frozen.blocks)) {
            for (auto [instruction, line] : llvm::zip(block, listed.lines))
                line.origin = findOrigin(instruction);
        }
        return frozen;
    }

    PassTimeline& m_timeline;
    bool m_recordsCode;
    Identities m_identities;
    Freezer m_freezer;
    llvm::MapVector<const llvm::Function*, Known> m_known;
};

} // namespace

llvm::Error generateInSteps(Snapshot& snapshot, const PipelineJob& job, PipelineResult& result) {
    llvm::Module& module = snapshot.module();
    // The timeline has LLVM's own numbers, as ids go stale while passes run.
    snapshot.annotations().localNumbers.clear();
    MachineRecorder recorder(snapshot, job.recordsCode, result.timeline);
    const std::unique_ptr<Tracer> tracer = job.recordsCode ? std::make_unique<Tracer>(module) : nullptr;
    llvm::Expected<NativeCode> code =
        compileNative(snapshot, *job.machine, llvm::CodeGenFileType::AssemblyFile,
                      {tracer.get(), std::bind_front(&MachineRecorder::afterPass, &recorder)});
    IRLOOM_TRY(code);
    if (tracer)
        recorder.finish(module.getTargetTriple(), tracer->printed(), markedFunctions(code->bytes));
    else
        recorder.finish(module.getTargetTriple(), {}, {});
    result.assembly = tracer ? withoutMarks(code->bytes) : std::move(code->bytes);
    result.notes = std::move(code->notes);
    return llvm::Error::success();
}

} // namespace irloom

#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Recorder.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

namespace irloom::algorithms {

namespace {

enum SweepLine : std::uint8_t { MarkRoots, TakeMarked, MarkOperands, Sweep };

llvm::Error removeDeadCode(Recorder& trace, const Settings& /*settings*/) {
    const RowIndex workRow = trace.list("Work list", Table::Shape::Queue);
    const RowIndex markedRow = trace.list("Marked", Table::Shape::Stack);
    llvm::SetVector<const llvm::Instruction*> marked;
    const auto mark = [&](const llvm::Instruction* instruction) {
        if (!instruction || !marked.insert(instruction))
            return false;
        trace.push(workRow, trace.name(instruction));
        trace.push(markedRow, trace.name(instruction));
        trace.badge(instruction, "needed");
        trace.light(instruction);
        return true;
    };

    for (const llvm::Instruction& instruction : llvm::instructions(trace.function()))
        if (instruction.isTerminator() || instruction.isEHPad() || instruction.mayHaveSideEffects())
            mark(&instruction);
    trace.say(MarkRoots, nullptr,
              "What steers control or may have an effect is needed whatever uses it, which marks {0}.",
              counted(marked.size(), "instruction"));

    std::size_t taken = 0;
    while (taken < marked.size()) {
        const llvm::Instruction* user = marked[taken++];
        trace.popFront(workRow);
        std::vector<std::string> added;
        for (const llvm::Value* operand : user->operand_values())
            if (mark(llvm::dyn_cast<llvm::Instruction>(operand)))
                added.push_back(trace.name(operand));
        trace.say(added.empty() ? TakeMarked : MarkOperands, user,
                  added.empty() ? "No operand of {0} is left to mark."
                                : "Since {0} is needed, so is what it uses: {1}.",
                  trace.name(user), listed(added));
    }

    std::vector<llvm::Instruction*> dead;
    std::vector<std::string> removed;
    for (llvm::Instruction& instruction : llvm::instructions(trace.function())) {
        if (marked.contains(&instruction))
            continue;
        dead.push_back(&instruction);
        removed.push_back(trace.name(&instruction));
        trace.strike(&instruction);
        trace.noteChangedFunction();
        trace.say(Sweep, &instruction,
                  instruction.use_empty() ? "Nothing uses {0}, so it goes."
                                          : "Only dead code uses {0}, so it goes too.",
                  removed.back());
    }
    if (dead.empty())
        trace.say(Sweep, nullptr, "Every instruction is marked, so none is dead.");
    for (llvm::Instruction* instruction : llvm::reverse(dead)) {
        llvm::salvageDebugInfo(*instruction);
        instruction->dropAllReferences();
    }
    for (llvm::Instruction* instruction : dead)
        instruction->eraseFromParent();
    trace.result = [removed] { return llvm::json::Object{{"removed", removed}}; };
    return llvm::Error::success();
}

} // namespace

const Algorithm deadCode{"dead-code",
                         "Dead code elimination",
                         Algorithm::Family::Transformation,
                         {{"mark terminators and effects; work = those"},
                          {"take an instruction from work", "What does {0} mark?"},
                          {"  mark its operands, and add them to work", "What does {0} mark?"},
                          {"remove what is not marked", "Does {0} stay?"}},
                         removeDeadCode};

} // namespace irloom::algorithms

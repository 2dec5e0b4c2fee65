#include "model/algorithms/Explain.h"

#include "model/algorithms/Recorder.h"
#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Snapshot.h"
#include "model/edits/calls/Draft.h"
#include "model/journal/Transaction.h"

#include <llvm/IR/InstIterator.h>

namespace irloom::algorithms {

namespace {

llvm::Error checkCanExplain(const llvm::Function* function, const Algorithm& algorithm) {
    if (!function || function->isDeclaration())
        return refuse("Choose a function that has a body.");
    if (function->size() > mostBlocks || function->getInstructionCount() + function->arg_size() > mostInstructions)
        return refuse("{0} is too large to explain: the limit is {1} blocks and {2} instructions.", nameOf(*function),
                      mostBlocks, mostInstructions);
    for (const llvm::Instruction& instruction : llvm::instructions(*function))
        if (isOpenEnd(instruction) || hasHoles(instruction))
            return refuse("First finish {0}: block {1} has a hole or an open end.", nameOf(*function),
                          nameOf(*instruction.getParent()));
    return algorithm.family == Algorithm::Family::Transformation ? Draft::checkCanCopy(*function)
                                                                 : checkVerifies(*function);
}

llvm::Expected<Explanation> record(const Snapshot& snapshot, const llvm::Function& original, llvm::Function& function,
                                   const Algorithm& algorithm, const Settings& settings) {
    Recorder recorder(snapshot, original, function);
    IRLOOM_TRY(algorithm.run(recorder, settings));
    if (recorder.isFull())
        return refuse("The trace of {0} is too long: the limit is {1} steps, {2} changes of state and {3} operations.",
                      nameOf(original), Recorder::mostSteps, Recorder::mostChanges, Recorder::mostWork);
    const auto trace = std::make_shared<Trace>(recorder.take());
    trace->algorithm = &algorithm;
    return Explanation{trace, std::move(recorder.result)};
}

} // namespace

llvm::Expected<Explanation> explain(const Snapshot& snapshot, FunctionId function, const Algorithm& algorithm,
                                    const Settings& settings) {
    llvm::Function* original = snapshot.find(function);
    IRLOOM_TRY(checkCanExplain(original, algorithm));
    if (algorithm.family != Algorithm::Family::Transformation)
        return record(snapshot, *original, *original, algorithm, settings);
    const Draft draft(*original);
    return record(snapshot, *original, draft.function(), algorithm, settings);
}

llvm::Error AdoptResult::check(const Snapshot& snapshot) const {
    if (algorithm->family != Algorithm::Family::Transformation)
        return refuse("{0} changes no code.", algorithm->title);
    return checkCanExplain(snapshot.find(function), *algorithm);
}

llvm::Expected<ValueId> AdoptResult::perform(Transaction& transaction) const {
    llvm::Function& original = *transaction.snapshot().find(function);
    Draft draft(original);
    auto explanation = record(transaction.snapshot(), original, draft.function(), *algorithm, {});
    IRLOOM_TRY(explanation);
    if (explanation->trace->changesFunction)
        IRLOOM_TRY(draft.adopt(transaction));
    return function;
}

} // namespace irloom::algorithms

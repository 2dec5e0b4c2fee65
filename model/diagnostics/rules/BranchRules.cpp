#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/rules/Rules.h"

#include <llvm/IR/CFG.h>

namespace irloom {

namespace {

void reportBranchToEntry(Inspection& inspection, const llvm::BasicBlock& from) {
    const llvm::BasicBlock& entry = inspection.function().getEntryBlock();
    Diagnostic& problem = inspection.error(
        Code::BranchToEntry, from.back(),
        sentence("Nothing may branch to {0}: the first block runs exactly once in each call. A loop needs a first "
                 "block of its own.",
                 inspection.name(entry)),
        complaint::entry);
    problem.path = {inspection.id(from), inspection.id(entry)};
    inspection.relate(problem, entry, sentence("{0} is the first block", inspection.name(entry)));
    // A phi there would need a value to start from, and an alloca may be meant for one round or for all.
    offer(problem, "Add a block before " + inspection.name(entry), AddEntryBlock{inspection.id(inspection.function())},
          inspection.reachesEveryBlock() && llvm::none_of(entry, llvm::IsaPred<llvm::PHINode, llvm::AllocaInst>));
}

} // namespace

void checkBranches(Inspection& inspection) {
    for (const llvm::BasicBlock& block : inspection.function()) {
        if (llvm::is_contained(llvm::successors(&block), &inspection.function().getEntryBlock()))
            reportBranchToEntry(inspection, block);
    }
}

} // namespace irloom

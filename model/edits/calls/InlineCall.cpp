#include "model/edits/calls/InlineCall.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/edits/calls/Draft.h"
#include "model/edits/surgery/Lookup.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace irloom {

namespace {

/// Each that is switched on, with its `+`.
std::vector<llvm::StringRef> targetFeaturesOf(const llvm::Function& function) {
    std::vector<llvm::StringRef> features;
    for (const llvm::StringRef feature :
         llvm::split(function.getFnAttribute("target-features").getValueAsString(), ','))
        if (feature.starts_with("+"))
            features.push_back(feature);
    return features;
}

llvm::Error checkCompatible(const llvm::Function& caller, const llvm::Function& callee) {
    const std::vector<llvm::StringRef> available = targetFeaturesOf(caller);
    for (const llvm::StringRef feature : targetFeaturesOf(callee))
        if (!llvm::is_contained(available, feature))
            return refuse("{0} needs the target feature {1}, which {2} lacks.", nameOf(callee), feature,
                          nameOf(caller));
    if (!llvm::AttributeFuncs::areInlineCompatible(caller, callee))
        return refuse("The attributes of {0} and {1} ask for different code, so the two cannot be mixed.",
                      nameOf(callee), nameOf(caller));
    return llvm::Error::success();
}

llvm::Error checkBodyCanMove(const llvm::Function& callee) {
    if (callee.isInterposable())
        return refuse("The linker may replace {0}, so this body need not be the one that runs.", nameOf(callee));
    if (callee.isPresplitCoroutine())
        return refuse("{0} is a coroutine, and needs a frame of its own.", nameOf(callee));
    for (const llvm::Instruction& instruction : llvm::instructions(callee)) {
        if (isOpenEnd(instruction) || hasHoles(instruction))
            return refuse("First finish {0}.", nameOf(callee));
        const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        if (call && (dependsOnFrame(*call) || call->cannotDuplicate()))
            return refuse("{0} calls {1}, which would mean something else in another function.", nameOf(callee),
                          nameOf(*call->getCalledOperand()));
    }
    return Draft::checkCanCopy(callee);
}

} // namespace

llvm::Error InlineCall::check(const Snapshot& snapshot) const {
    const auto* site = llvm::dyn_cast_or_null<llvm::CallBase>(snapshot.find(call));
    if (!site || llvm::isa<llvm::CallBrInst>(site))
        return refuse("Choose a call or an invoke.");
    const llvm::Function* callee = site->getCalledFunction();
    if (!callee)
        return refuse("Only a call that names its function, with that function's own type, can be inlined.");
    if (callee->isDeclaration())
        return refuse("{0} has no body in this module.", nameOf(*callee));
    return hasHoles(*site) ? refuse("First fill the holes of this call.") : llvm::Error::success();
}

llvm::Expected<ValueId> InlineCall::perform(Transaction& transaction) const {
    auto& site = llvm::cast<llvm::CallBase>(*transaction.snapshot().find(call));
    const llvm::Function& callee = *site.getCalledFunction();
    const BlockId block = transaction.snapshot().idOf(site.getParent());
    IRLOOM_TRY(checkBodyCanMove(callee));
    IRLOOM_TRY(Draft::checkCanCopy(*site.getFunction()));
    IRLOOM_TRY(checkCompatible(*site.getFunction(), callee));
    Draft draft(*site.getFunction());
    // Updating the profile would change the callee, behind the journal's back.
    llvm::InlineFunctionInfo info(nullptr, nullptr, nullptr, nullptr, /*UpdateProfile=*/false);
    const llvm::InlineResult result =
        llvm::InlineFunction(draft.copyOf(site), info, /*MergeAttributes=*/true, nullptr, /*InsertLifetime=*/false);
    if (!result.isSuccess())
        return refuse("{0} cannot be inlined here: {1}.", nameOf(callee), result.getFailureReason());
    IRLOOM_TRY(draft.adopt(transaction));
    return block;
}

} // namespace irloom

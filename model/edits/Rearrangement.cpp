#include "model/edits/Rearrangement.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

bool onlyRearranges(const llvm::Function& function, const Signature& signature) {
    bool differs = signature.parameters.size() != function.arg_size();
    for (const auto [index, parameter] : llvm::enumerate(signature.parameters)) {
        if (!parameter.formerIndex || function.getArg(*parameter.formerIndex)->getType() != parameter.type)
            return false;
        differs |= parameter.formerIndex != index;
    }
    return differs && signature.result == function.getReturnType() && signature.isVariadic == function.isVarArg();
}

bool isTiedByMustTail(const llvm::Function& function) {
    const auto isMustTail = [](const llvm::User* user) {
        const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
        return call && call->isMustTailCall();
    };
    return llvm::any_of(function.users(), isMustTail) ||
           llvm::any_of(function, [](const llvm::BasicBlock& block) { return block.getTerminatingMustTailCall(); });
}

llvm::Error checkFixedPlaces(const llvm::Function& function, const Signature& signature) {
    for (const auto [index, parameter] : llvm::enumerate(signature.parameters)) {
        const llvm::Argument& argument = *function.getArg(*parameter.formerIndex);
        if (argument.hasStructRetAttr() && index > 1)
            return refuse("{0} is an sret parameter, and must be the first or the second.", nameOf(argument));
        if (argument.hasInAllocaAttr() && index + 1 < signature.parameters.size())
            return refuse("{0} is an inalloca parameter, and must be the last.", nameOf(argument));
    }
    return llvm::Error::success();
}

} // namespace

llvm::Error checkRearrangement(const llvm::Function& function, const Signature& signature) {
    if (function.isDeclaration() || !onlyRearranges(function, signature))
        return llvm::Error::success();
    const std::string name = nameOf(function);
    if (function.hasAddressTaken())
        return refuse("{0} is also used other than by calling it, so not all of its callers can be found.", name);
    if (function.isWeakForLinker() || function.hasAvailableExternallyLinkage())
        return refuse("The linker may choose another module's {0}, which would still take the old parameters.", name);
    if (function.getName() == "main" && signature.name == "main" &&
        llvm::any_of(llvm::enumerate(signature.parameters),
                     [](const auto& each) { return each.value().formerIndex != each.index(); }))
        return refuse("The system calls @main, and passes its arguments in a fixed order.");
    if (isTiedByMustTail(function))
        return refuse("A musttail call needs {0} to keep the parameters that it has.", name);
    if (function.hasFnAttribute(llvm::Attribute::Naked) || function.hasMetadata(llvm::LLVMContext::MD_callback))
        return refuse("Assembly or metadata of {0} refers to its parameters by their places.", name);
    return checkFixedPlaces(function, signature);
}

} // namespace irloom

#include "model/upgrade/OldModule.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Statepoint.h>

namespace irloom {
namespace {

bool hasShortEntries(const llvm::GlobalVariable* list) {
    const auto* array = list ? llvm::dyn_cast<llvm::ArrayType>(list->getValueType()) : nullptr;
    return array && array->getElementType()->getNumContainedTypes() == 2;
}

bool lacksElementType(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const auto* assembly = call ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
    const bool needsOne =
        assembly ? assembly->getConstraintString().contains('*') : llvm::isa<llvm::GCStatepointInst>(instruction);
    return needsOne && !call->getAttributes().hasAttrSomewhere(llvm::Attribute::ElementType);
}

} // namespace

bool mayBeOutdated(const llvm::Module& module) {
    return hasShortEntries(module.getNamedGlobal("llvm.global_ctors")) ||
           hasShortEntries(module.getNamedGlobal("llvm.global_dtors")) ||
           llvm::any_of(module, [](const llvm::Function& each) {
               return llvm::any_of(llvm::instructions(each), lacksElementType);
           });
}

} // namespace irloom

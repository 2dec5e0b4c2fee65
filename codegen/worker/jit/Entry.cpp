#include "codegen/worker/jit/Entry.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace irloom {
namespace {

/// Erases `llvm.global_ctors` or `llvm.global_dtors`, and gives its functions by rising priority.
std::vector<llvm::Constant*> takeStructors(llvm::Module& module, llvm::StringRef name) {
    llvm::GlobalVariable* list = module.getNamedGlobal(name);
    if (!list || !list->hasInitializer())
        return {};
    std::multimap<std::uint64_t, llvm::Constant*> byPriority;
    for (llvm::Value* operand : list->getInitializer()->operand_values()) {
        const auto* item = llvm::cast<llvm::Constant>(operand);
        const auto* priority = llvm::dyn_cast<llvm::ConstantInt>(item->getAggregateElement(0U));
        if (llvm::Constant* function = item->getAggregateElement(1U); priority && !function->isNullValue())
            byPriority.emplace(priority->getZExtValue(), function);
    }
    list->eraseFromParent();
    const auto functions = llvm::make_second_range(byPriority);
    return {functions.begin(), functions.end()};
}

void addStructors(llvm::IRBuilder<>& builder, llvm::Module& module) {
    for (llvm::Constant* destructor : takeStructors(module, "llvm.global_dtors"))
        builder.CreateCall(module.getOrInsertFunction("atexit", builder.getInt32Ty(), builder.getPtrTy()), destructor);
    for (llvm::Constant* constructor : takeStructors(module, "llvm.global_ctors"))
        builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(), false), constructor);
}

llvm::CallInst* addCall(llvm::IRBuilder<>& builder, llvm::Function& function, const Arguments& arguments) {
    llvm::CallInst* call = builder.CreateCall(&function, std::vector<llvm::Value*>(arguments.begin(), arguments.end()));
    call->setCallingConv(function.getCallingConv());
    call->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
    return call;
}

} // namespace

void addEntry(llvm::Function& function, const Arguments& arguments) {
    llvm::Module& module = *function.getParent();
    llvm::IRBuilder<> builder(module.getContext());
    auto* entry = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                         llvm::GlobalValue::ExternalLinkage, entryName, module);
    // Vectors are passed in the registers that the callee's processor has.
    for (const char* name : {"target-cpu", "target-features", "min-legal-vector-width"})
        if (function.hasFnAttribute(name))
            entry->addFnAttr(function.getFnAttribute(name));
    if (function.hasAvailableExternallyLinkage())
        function.setLinkage(llvm::GlobalValue::InternalLinkage);

    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", entry));
    addStructors(builder, module);
    llvm::CallInst* call = addCall(builder, function, arguments);
    if (llvm::Type* type = call->getType(); !type->isVoidTy()) {
        builder.CreateStore(call, new llvm::GlobalVariable(module, type, /*isConstant=*/false,
                                                           llvm::GlobalValue::ExternalLinkage,
                                                           llvm::Constant::getNullValue(type), resultName));
    }
    builder.CreateRetVoid();
}

} // namespace irloom

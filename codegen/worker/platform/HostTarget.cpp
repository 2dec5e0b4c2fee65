#include "codegen/worker/platform/HostTarget.h"

#include "codegen/common/ProgramLibraries.h"
#include "codegen/worker/platform/RunPasses.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

namespace irloom {
namespace {

void dropProcessorAttributes(llvm::Module& module) {
    for (llvm::Function& function : module)
        for (const char* attribute : {"target-cpu", "target-features", "tune-cpu", "probe-stack"})
            function.removeFnAttr(attribute);
}

/// The C library lies too far from the compiled code for a direct reference.
void referIndirectlyToDeclarations(llvm::Module& module) {
    for (llvm::GlobalValue& global : module.global_values()) {
        if (global.isDeclarationForLinker()) {
            global.setVisibility(llvm::GlobalValue::DefaultVisibility);
            global.setDSOLocal(false);
        }
    }
}

/// Such a function is in no library, since every compiler's pipeline inlines it.
void keepWhatMustBeInlined(llvm::Module& module) {
    for (llvm::Function& function : module)
        if (function.hasAvailableExternallyLinkage() && function.hasFnAttribute(llvm::Attribute::AlwaysInline))
            function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

/// The JIT emulates thread-local storage, and so cannot link to a library's. `dlsym` gives the calling thread's copy.
void lookUpThreadLocals(llvm::Module& module) {
    for (llvm::GlobalVariable& global : module.globals()) {
        if (!global.isThreadLocal() || !global.isDeclarationForLinker() || !isInProgramLibraries(global.getName()))
            continue;
        llvm::convertUsersOfConstantsToInstructions({&global});
        for (llvm::Use& use : llvm::make_early_inc_range(global.uses())) {
            auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
            if (!user)
                continue;
            const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
            llvm::IRBuilder<> builder(phi ? phi->getIncomingBlock(use)->getTerminator() : user);
            llvm::Value* address = builder.CreateCall(
                module.getOrInsertFunction("dlsym", builder.getPtrTy(), builder.getPtrTy(), builder.getPtrTy()),
                {llvm::ConstantPointerNull::get(builder.getPtrTy()), builder.CreateGlobalString(global.getName())});
            const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(user);
            if (intrinsic && intrinsic->getIntrinsicID() == llvm::Intrinsic::threadlocal_address) {
                user->replaceAllUsesWith(address);
                user->eraseFromParent();
            } else {
                use.set(address);
            }
        }
    }
}

bool hasCoroutines(const llvm::Module& module) {
    return llvm::any_of(module, [](const llvm::Function& each) { return each.getName().starts_with("llvm.coro."); });
}

/// The code generator does not know coroutines. The O0 pipeline lowers them.
void lowerCoroutines(llvm::Module& module, llvm::TargetMachine& machine) {
    llvm::PassBuilder builder(&machine);
    llvm::ModulePassManager passes = builder.buildO0DefaultPipeline(llvm::OptimizationLevel::O0);
    runPasses(builder, passes, module);
}

} // namespace

void adaptToTarget(llvm::Module& module, llvm::TargetMachine& machine) {
    if (module.getTargetTriple().getArch() != machine.getTargetTriple().getArch() ||
        module.getTargetTriple().getOS() != machine.getTargetTriple().getOS())
        dropProcessorAttributes(module);
    keepWhatMustBeInlined(module);
    module.setTargetTriple(machine.getTargetTriple());
    module.setDataLayout(machine.createDataLayout());
    if (hasCoroutines(module))
        lowerCoroutines(module, machine);
}

void adaptToHost(llvm::Module& module, llvm::TargetMachine& host) {
    adaptToTarget(module, host);
    referIndirectlyToDeclarations(module);
    lookUpThreadLocals(module);
}

} // namespace irloom

#include "codegen/jit/HostTarget.h"

#include "codegen/passes/RunPasses.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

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

bool isForPlatform(const llvm::Module& module, const llvm::Triple& platform) {
    const llvm::Triple& own = module.getTargetTriple();
    return own.getArch() == platform.getArch() && own.getOS() == platform.getOS();
}

std::string platformNote(const llvm::Module& module) {
    if (module.getTargetTriple().empty() || isForPlatform(module, llvm::Triple(llvm::sys::getProcessTriple())))
        return {};
    return "This module is for " + module.getTargetTriple().str() + ", and runs here as if it were for " +
           llvm::sys::getProcessTriple() +
           ". What depends on its own platform, such as va_list or the system's libraries, may not work.";
}

void adaptToTarget(llvm::Module& module, llvm::TargetMachine& machine) {
    if (!isForPlatform(module, machine.getTargetTriple()))
        dropProcessorAttributes(module);
    module.setTargetTriple(machine.getTargetTriple());
    module.setDataLayout(machine.createDataLayout());
    if (hasCoroutines(module))
        lowerCoroutines(module, machine);
}

void adaptToHost(llvm::Module& module, llvm::TargetMachine& host) {
    referIndirectlyToDeclarations(module);
    adaptToTarget(module, host);
}

} // namespace irloom

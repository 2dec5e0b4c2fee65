#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace irloom {

/// Runs passes with fresh analyses, which are those of the builder that made the passes.
inline void runPasses(llvm::PassBuilder& builder, llvm::ModulePassManager& passes, llvm::Module& module) {
    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager cycles;
    llvm::ModuleAnalysisManager modules;
    builder.registerLoopAnalyses(loops);
    builder.registerFunctionAnalyses(functions);
    builder.registerCGSCCAnalyses(cycles);
    builder.registerModuleAnalyses(modules);
    builder.crossRegisterProxies(loops, functions, cycles, modules);
    passes.run(module, modules);
}

} // namespace irloom

#include "codegen/worker/run/Coroutines.h"

#include "codegen/worker/platform/RunPasses.h"
#include "codegen/worker/run/IdWatch.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Coroutines/CoroCleanup.h>
#include <llvm/Transforms/Coroutines/CoroEarly.h>
#include <llvm/Transforms/Coroutines/CoroSplit.h>

namespace irloom {

namespace {

/// Holds the index of an instruction's provenance, and is copied with the instruction.
constexpr llvm::StringLiteral provenanceTag = "irloom.provenance";

std::vector<Provenance> tagCoroutines(Units& units) {
    Snapshot& program = units.program();
    std::vector<Provenance> provenances;
    for (llvm::Function& function : program.module()) {
        if (!function.isPresplitCoroutine())
            continue;
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            auto* index = llvm::ConstantInt::get(llvm::Type::getInt64Ty(program.context()), provenances.size());
            instruction.setMetadata(provenanceTag,
                                    llvm::MDNode::get(program.context(), llvm::ConstantAsMetadata::get(index)));
            provenances.push_back(units.provenanceOf(instruction));
        }
        for (const llvm::BasicBlock& block : function)
            program.ids().forget(block);
    }
    return provenances;
}

void runCoroutinePasses(Snapshot& program) {
    const IdWatch watch(program.module(), program.ids());
    llvm::PassBuilder builder;
    llvm::ModulePassManager passes;
    passes.addPass(llvm::CoroEarlyPass());
    passes.addPass(llvm::createModuleToPostOrderCGSCCPassAdaptor(llvm::CoroSplitPass()));
    passes.addPass(llvm::CoroCleanupPass());
    runPasses(builder, passes, program.module());
}

} // namespace

void splitCoroutines(Units& units) {
    llvm::Module& module = units.program().module();
    if (llvm::none_of(module, [](const llvm::Function& each) { return each.getName().starts_with("llvm.coro."); }))
        return;
    const std::vector<Provenance> provenances = tagCoroutines(units);
    // Cleaning up also simplifies the branches of any function that resumes or destroys a coroutine.
    for (const llvm::Function& intrinsic : module) {
        for (const llvm::User* user : intrinsic.users()) {
            const llvm::Function* caller =
                intrinsic.getName().starts_with("llvm.coro.") ? enclosingFunction(*user) : nullptr;
            if (!caller)
                break;
            for (const llvm::BasicBlock& block : *caller)
                units.program().ids().forget(block);
        }
    }
    runCoroutinePasses(units.program());
    for (llvm::Function& function : module) {
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            const llvm::MDNode* tag = instruction.getMetadata(provenanceTag);
            if (!tag)
                continue;
            units.setProvenance(
                instruction,
                provenances.at(llvm::mdconst::extract<llvm::ConstantInt>(tag->getOperand(0))->getZExtValue()));
            instruction.setMetadata(provenanceTag, nullptr);
        }
    }
}

} // namespace irloom

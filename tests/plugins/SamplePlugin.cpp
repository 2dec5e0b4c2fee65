#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

#include <dlfcn.h>

#include <cstdlib>

// A pass plugin for the tests. What it does depends on the name of its file, so that one build serves for all.
namespace {

bool isNamed(llvm::StringRef word) {
    Dl_info library{};
    return dladdr(reinterpret_cast<void*>(&isNamed), &library) != 0 &&
           llvm::StringRef(library.dli_fname).rsplit('/').second.contains(word);
}

[[gnu::constructor]] void crashIfAskedTo() {
    if (isNamed("load"))
        std::abort();
}

/// It does not own up to its change.
struct ReturnSeven : llvm::PassInfoMixin<ReturnSeven> {
    static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& /*analyses*/) {
        llvm::outs() << "visiting " << function.getName() << "\n";
        for (llvm::BasicBlock& block : function) {
            if (auto* exit = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator()); exit && exit->getReturnValue())
                exit->setOperand(0, llvm::ConstantInt::get(function.getReturnType(), 7));
        }
        return llvm::PreservedAnalyses::all();
    }
};

struct GiveUp : llvm::PassInfoMixin<GiveUp> {
    static llvm::PreservedAnalyses run(llvm::Function& /*function*/, llvm::FunctionAnalysisManager& /*analyses*/) {
        llvm::errs() << "last words\n";
        std::abort();
    }
};

bool addPass(llvm::StringRef name, llvm::FunctionPassManager& passes,
             llvm::ArrayRef<llvm::PassBuilder::PipelineElement> /*inner*/) {
    if (name == "return-seven")
        passes.addPass(ReturnSeven());
    else if (name == "give-up")
        passes.addPass(GiveUp());
    else
        return false;
    return true;
}

} // namespace

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "sample", "1", [](llvm::PassBuilder& builder) {
                if (isNamed("register"))
                    std::abort();
                builder.registerPipelineParsingCallback(addPass);
            }};
}

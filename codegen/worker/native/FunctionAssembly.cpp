#include "codegen/worker/native/FunctionAssembly.h"

#include "codegen/worker/native/AssemblyReader.h"
#include "codegen/worker/native/Tracing.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/diagnostics/VerifierReport.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfo.h>

namespace irloom {
namespace {

void replaceByDeclaration(llvm::GlobalValue& global) {
    llvm::Module& module = *global.getParent();
    llvm::GlobalValue* declared = nullptr;
    if (auto* type = llvm::dyn_cast<llvm::FunctionType>(global.getValueType()))
        declared =
            llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, global.getAddressSpace(), "", &module);
    else
        declared =
            new llvm::GlobalVariable(module, global.getValueType(), false, llvm::GlobalValue::ExternalLinkage, nullptr,
                                     "", nullptr, global.getThreadLocalMode(), global.getAddressSpace());
    declared->takeName(&global);
    global.replaceAllUsesWith(declared);
    global.eraseFromParent();
}

void eraseUnusedVariables(llvm::Module& module) {
    for (std::size_t count = 0; std::exchange(count, module.global_size()) != module.global_size();) {
        for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
            variable.removeDeadConstantUsers();
            if (variable.use_empty())
                variable.eraseFromParent();
        }
    }
}

/// Leaves the function, the data that it refers to, and declarations.
void isolate(llvm::Function& function) {
    llvm::Module& module = *function.getParent();
    llvm::for_each(llvm::make_early_inc_range(module.aliases()), replaceByDeclaration);
    llvm::for_each(llvm::make_early_inc_range(module.ifuncs()), replaceByDeclaration);
    for (llvm::Function& other : module) {
        if (&other == &function || other.isDeclaration())
            continue;
        // Hidden, it is still called directly.
        const bool isNear = other.isDSOLocal();
        other.deleteBody();
        other.setComdat(nullptr);
        if (isNear)
            other.setVisibility(llvm::GlobalValue::HiddenVisibility);
    }
    if (function.hasAvailableExternallyLinkage())
        function.setLinkage(llvm::GlobalValue::ExternalLinkage);
    module.setModuleInlineAsm("");
    eraseUnusedVariables(module);
    llvm::StripDebugInfo(module);
}

/// LLVM puts a block's name in a comment where its code starts, and names a block that it splits off after the
/// original. So each is named by its place. Returns the names that they had.
std::vector<std::string> markBlocks(llvm::Function& function) {
    const LocalNames nameOf(function);
    std::vector<std::string> names;
    for (llvm::BasicBlock& block : function) {
        names.push_back(nameOf(block).substr(1));
        block.setName(blockMark(names.size() - 1));
    }
    return names;
}

} // namespace

llvm::Expected<FunctionAssembly> assembleFunction(const Snapshot& snapshot, const SourceMap& map,
                                                  llvm::Function& function, const NativeOptions& options) {
    const bool ignoresLevel = function.hasOptNone() && options.level != llvm::CodeGenOptLevel::None;
    const Positions positions(function, map);
    std::vector<TextPosition> blockPositions;
    for (const llvm::BasicBlock& block : function)
        blockPositions.push_back(positions.of(snapshot.idOf(&block)));
    const std::vector<std::string> blockNames = markBlocks(function);
    isolate(function);
    if (const std::optional<std::string> complaint = whyInvalid(*function.getParent()))
        return refuse("The module is invalid: {0}", *complaint);
    Tracer tracer(*function.getParent());
    llvm::Expected<NativeCode> code =
        compileNative(snapshot, options, llvm::CodeGenFileType::AssemblyFile, {.tracer = &tracer});
    IRLOOM_TRY(code);
    if (ignoresLevel)
        code->notes.emplace_back("The function is optnone, and so is compiled as at O0.");
    return FunctionAssembly{
        readAssembly(code->bytes, function.getParent()->getTargetTriple(), blockNames, blockPositions),
        std::move(code->notes)};
}

} // namespace irloom

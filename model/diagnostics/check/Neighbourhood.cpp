#include "model/diagnostics/check/Neighbourhood.h"

#include "model/diagnostics/VerifierReport.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instruction.h>

namespace irloom {

namespace {

/// Beyond this, the whole module is quicker: with debug info, the verifier walks much of it for each function.
constexpr std::size_t mostFunctions = 8;

/// The verifier takes no variable alone, so it gets a module that holds only a copy.
bool isSoundAlone(const llvm::GlobalVariable& variable) {
    auto* contents = variable.hasInitializer() ? const_cast<llvm::Constant*>(variable.getInitializer()) : nullptr;
    if (variable.hasMetadata() || variable.hasComdat() || (contents && !llvm::isa<llvm::ConstantData>(contents)))
        return false;
    llvm::Module alone("", variable.getContext());
    alone.setDataLayout(variable.getDataLayout());
    alone.setTargetTriple(variable.getParent()->getTargetTriple());
    auto* copy = new llvm::GlobalVariable(alone, variable.getValueType(), variable.isConstant(), variable.getLinkage(),
                                          contents, variable.getName(), nullptr, variable.getThreadLocalMode(),
                                          variable.getAddressSpace());
    copy->copyAttributesFrom(&variable);
    return !whyInvalid(alone);
}

bool sharesDebugInfo(const llvm::Function& function) {
    return function.getSubprogram() && llvm::any_of(*function.getParent(), [&](const llvm::Function& other) {
               return &other != &function && other.getSubprogram() == function.getSubprogram();
           });
}

/// Whether none of the verifier's rules for whole modules can concern it.
bool isOrdinary(const llvm::GlobalValue& global) {
    if (global.getName().starts_with("llvm.") || !llvm::all_of(global.users(), llvm::IsaPred<llvm::Instruction>) ||
        global.isUsedByMetadata() || global.getParent()->getTargetTriple().isOSBinFormatCOFF())
        return false;
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&global))
        return !sharesDebugInfo(*function);
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    return variable && isSoundAlone(*variable);
}

} // namespace

std::optional<std::vector<FunctionId>> functionsToCheckAround(const Snapshot& snapshot,
                                                              llvm::ArrayRef<GlobalId> changed) {
    llvm::SmallSetVector<const llvm::Function*, mostFunctions> functions;
    for (const GlobalId id : changed) {
        const llvm::GlobalValue* global = snapshot.find(id);
        if (!global)
            continue;
        if (!isOrdinary(*global))
            return std::nullopt;
        if (const auto* function = llvm::dyn_cast<llvm::Function>(global))
            functions.insert(function);
        for (const llvm::User* user : global->users()) {
            if (const llvm::Function* function = enclosingFunction(*user))
                functions.insert(function);
        }
        if (functions.size() > mostFunctions)
            return std::nullopt;
    }
    std::vector<FunctionId> ids;
    for (const llvm::Function* function : functions)
        ids.push_back(snapshot.idOf(function));
    return ids;
}

} // namespace irloom

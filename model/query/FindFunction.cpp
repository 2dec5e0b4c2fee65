#include "model/query/FindFunction.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {
namespace {

std::string definedFunctions(const llvm::Module& module) {
    constexpr std::size_t most = 8;
    std::vector<std::string> names;
    for (const llvm::Function& function : module)
        if (!function.isDeclaration() && names.size() <= most)
            names.push_back(names.size() < most ? nameOf(function) : "more");
    return names.empty() ? "no function" : llvm::join(names, ", ");
}

} // namespace

llvm::Expected<llvm::Function*> findDefinition(llvm::Module& module, llvm::StringRef spelled, llvm::StringRef verb) {
    const std::string name = bareName(spelled);
    llvm::Function* found = module.getFunction(name);
    for (llvm::Function& function : module)
        if (!found && !function.hasName() && nameOf(function) == "@" + name)
            found = &function;
    if (!found)
        return refuse("There is no function @{0}. The module defines {1}.", name, definedFunctions(module));
    if (found->isDeclaration())
        return refuse("{0} is only declared: it has no body to {1}.", nameOf(*found), verb);
    return found;
}

bool takesCommandLine(const llvm::Function& function) {
    const llvm::ArrayRef<llvm::Type*> types = function.getFunctionType()->params();
    if (function.getName() != "main" || types.size() == 1 || types.size() > 3)
        return false;
    return types.empty() ||
           (types.front()->isIntegerTy() && llvm::all_of(types.drop_front(), std::mem_fn(&llvm::Type::isPointerTy)));
}

} // namespace irloom

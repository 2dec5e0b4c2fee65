#include "codegen/common/PassedName.h"

#include "model/core/Names.h"
#include "model/listing/Demangle.h"

#include <llvm/IR/Function.h>

namespace irloom {

std::string readableFunction(const std::string& name) {
    if (!name.starts_with('@'))
        return name;
    static llvm::LLVMContext context;
    const std::unique_ptr<llvm::Function> standIn(
        llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                               llvm::Function::ExternalLinkage, bareName(name)));
    const QString demangled = demangledName(*standIn);
    return demangled.isEmpty() ? name : demangled.toStdString();
}

} // namespace irloom

#include "codegen/worker/platform/LinkNeeded.h"

#include "model/core/Refusal.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include <QByteArray>

namespace irloom {

llvm::Expected<std::unique_ptr<llvm::Module>> parsePrelude(llvm::StringRef text, const llvm::Module& program) {
    const QByteArray word = "i" + QByteArray::number(program.getDataLayout().getPointerSizeInBits());
    const std::string sized = QByteArray::fromStdString(text.str()).replace("size_t", word).toStdString();
    auto prelude = std::make_unique<llvm::Module>("", program.getContext());
    prelude->setDataLayout(program.getDataLayout());
    if (llvm::SMDiagnostic error; llvm::parseAssemblyInto({sized, ""}, prelude.get(), nullptr, error))
        return refuse("irloom has no C library for {0}: {1}.", program.getTargetTriple().str(), error.getMessage());
    return prelude;
}

llvm::Error linkNeeded(Snapshot& snapshot, std::unique_ptr<llvm::Module> library) {
    llvm::Module& module = snapshot.module();
    library->setDataLayout(module.getDataLayout());
    library->setTargetTriple(module.getTargetTriple());
    for (const llvm::GlobalValue& declared : module.global_values()) {
        // The linker replaces a declaration by another value.
        const llvm::GlobalValue* supplied = library->getNamedValue(declared.getName());
        if (!declared.isDeclaration() || !supplied || supplied->isDeclarationForLinker() || supplied->hasLocalLinkage())
            continue;
        snapshot.ids().forget(declared);
        if (const auto* function = llvm::dyn_cast<llvm::Function>(&declared)) {
            for (const llvm::Argument& argument : function->args())
                snapshot.ids().forget(argument);
        }
    }
    const auto hide = [](llvm::Module& linked, const llvm::StringSet<>& supplied) {
        for (const llvm::StringRef name : supplied.keys()) {
            if (llvm::GlobalValue* global = linked.getNamedValue(name); global && !global->isDeclaration())
                global->setLinkage(llvm::GlobalValue::InternalLinkage);
        }
    };
    if (llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded, hide))
        return refuse("The module cannot be linked with irloom's library for {0}.", module.getTargetTriple().str());
    return llvm::Error::success();
}

} // namespace irloom

#include "model/query/FindFunction.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/listing/Demangle.h"

#include <llvm/ADT/StringExtras.h>

#include <QRegularExpression>

namespace irloom {
namespace {

std::string definedFunctions(const llvm::Module& module) {
    constexpr std::size_t most = 8;
    std::vector<std::string> names;
    for (const llvm::Function& function : module)
        if (!function.isDeclaration() && names.size() <= most)
            names.push_back(names.size() < most ? readableName(function).toStdString() : "more");
    return names.empty() ? "no function" : llvm::join(names, ", ");
}

/// Those whose source name is `name`, with or without its parameters and its template arguments.
std::vector<llvm::Function*> calledInSource(llvm::Module& module, llvm::StringRef name) {
    static const QRegularExpression extras(R"(\[abi:\w+\]|(?<!operator|operator<)(<(?:[^<>]++|(?1))*>))");
    const QString wanted = QString::fromStdString(name.str()).remove(' ');
    std::vector<llvm::Function*> found;
    for (llvm::Function& function : module) {
        auto [full, brief] = function.isDeclaration() ? SourceName() : sourceNameOf(function.getName());
        full.remove(' ');
        brief.remove(' ');
        const QString withoutResult = full.sliced(std::max<qsizetype>(0, full.indexOf(brief + '(')));
        if (!full.isEmpty() && QStringList{full, withoutResult, brief, QString(brief).remove(extras)}.contains(wanted))
            found.push_back(&function);
    }
    return found;
}

llvm::Error refuseAmbiguous(llvm::StringRef name, llvm::ArrayRef<llvm::Function*> candidates) {
    constexpr std::size_t most = 8;
    std::vector<std::string> choices;
    for (const llvm::Function* function : candidates.take_front(most))
        choices.push_back(sentence("{0} is {1}", demangledName(*function).toStdString(), nameOf(*function)));
    return refuse("{0} names {1} functions. Choose one by either of its names: {2}{3}.", name, candidates.size(),
                  llvm::join(choices, "; "), candidates.size() > most ? "; and more" : "");
}

} // namespace

llvm::Expected<llvm::Function*> findDefinition(llvm::Module& module, llvm::StringRef spelled, llvm::StringRef verb) {
    const std::string name = bareName(spelled);
    llvm::Function* found = module.getFunction(name);
    for (llvm::Function& function : module)
        if (!found && !function.hasName() && nameOf(function) == "@" + name)
            found = &function;
    // `@f` is the name that IR spells so, and never `f(int)`.
    if (!found && (!spelled.starts_with("@") || spelled.contains("::"))) {
        const std::vector<llvm::Function*> candidates = calledInSource(module, spelled.ltrim('@'));
        if (candidates.size() > 1)
            return refuseAmbiguous(spelled, candidates);
        found = candidates.empty() ? nullptr : candidates.front();
    }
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

#include "model/query/FindFunction.h"

#include "model/core/Names.h"
#include "model/core/NearNames.h"
#include "model/core/Refusal.h"
#include "model/listing/Demangle.h"
#include "model/listing/ShortNames.h"

#include <llvm/ADT/StringExtras.h>

#include <QRegularExpression>

namespace irloom {
namespace {

QString withoutExtras(QString name) {
    static const QRegularExpression extras(R"(\[abi:\w+\]|(?<!operator|operator<|^)(?:::)?(<(?:[^<>]++|(?1))*>))");
    return name.remove(extras);
}

/// A name without its scopes, template arguments and parameters.
std::string lastWordOf(const QString& name) {
    return withoutExtras(scopesOf(name).last()).section('(', 0, 0).toStdString();
}

/// Those that `missing` may have been meant for come first.
std::string definedFunctions(const llvm::Module& module, const std::string& missing) {
    constexpr std::size_t most = 8;
    std::vector<const llvm::Function*> defined;
    std::vector<std::string> words;
    for (const llvm::Function& function : module) {
        if (function.isDeclaration())
            continue;
        const QString brief = sourceNameOf(function.getName()).brief;
        defined.push_back(&function);
        words.push_back(brief.isEmpty() ? function.getName().str() : lastWordOf(brief));
    }
    const std::string wanted = lastWordOf(QString::fromStdString(missing));
    const std::vector<std::string> slips = nearNames(wanted, words);
    std::multimap<std::array<bool, 3>, const llvm::Function*> ranked;
    for (const auto [function, word] : llvm::zip_equal(defined, words))
        ranked.emplace(std::array{word != wanted, !llvm::is_contained(slips, word),
                                  !llvm::StringRef(word).contains_insensitive(wanted)},
                       function);
    std::vector<std::string> names;
    for (const llvm::Function* function : llvm::make_second_range(ranked))
        if (names.size() <= most)
            names.push_back(names.size() < most ? readableName(*function).toStdString() : "more");
    return names.empty() ? "no function" : llvm::join(names, ", ");
}

/// Those whose source name is `name`, with or without its parameters and its template arguments. If there are none,
/// those whose name ends so after a `::`.
std::vector<llvm::Function*> calledInSource(llvm::Module& module, llvm::StringRef name) {
    const QString wanted = QString::fromStdString(name.str()).remove(' ');
    std::vector<llvm::Function*> byWhole;
    std::vector<llvm::Function*> byTail;
    for (llvm::Function& function : module) {
        auto [full, brief] = function.isDeclaration() ? SourceName() : sourceNameOf(function.getName());
        if (full.isEmpty())
            continue;
        const qsizetype start = full.indexOf(brief + '(');
        const QString parameters = start < 0 ? QString() : full.sliced(start + brief.size()).remove(' ');
        const auto isWanted = [&](const QStringList& scopes) {
            const QString joined = scopes.join("::").remove(' ');
            const QString bare = withoutExtras(joined);
            return QStringList{joined, joined + parameters, bare, bare + parameters}.contains(wanted);
        };
        QStringList scopes = scopesOf(brief);
        if (full.remove(' ') == wanted || isWanted(scopes))
            byWhole.push_back(&function);
        while (!scopes.isEmpty() && !isWanted(scopes))
            scopes.removeFirst();
        if (!scopes.isEmpty())
            byTail.push_back(&function);
    }
    return byWhole.empty() ? byTail : byWhole;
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
        return refuse("There is no function @{0}. The module defines {1}.", name, definedFunctions(module, name));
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

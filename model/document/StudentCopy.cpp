#include "model/document/StudentCopy.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/document/Document.h"
#include "model/edits/code/SetDirectives.h"
#include "model/edits/module/BodyEdits.h"
#include "model/exercise/Exercise.h"
#include "model/query/FindFunction.h"
#include "model/text/Directives.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

/// Deleting code leaves its comments, and those may tell the solution.
std::string withoutCommentsInside(const Snapshot& snapshot, llvm::ArrayRef<std::string> functions) {
    std::string text;
    for (const TextItem& item : snapshot.text().items()) {
        const bool isEmptied = item.owner() && llvm::is_contained(functions, nameOf(*snapshot.find(item.owner())));
        std::size_t from = 0;
        for (const Token& token : isEmptied ? scan(item.text) : std::vector<Token>()) {
            const std::size_t start = token.text.begin() - item.text.data();
            if (token.kind == Lexeme::Comment && start > item.head.end && start < item.part(item.body.size()).code &&
                !directiveIn(token.text))
                text += item.slice(std::exchange(from, start + token.text.size()), start);
        }
        text += item.text.substr(from);
    }
    return text;
}

} // namespace

llvm::Expected<std::string> studentCopy(std::string text, llvm::ArrayRef<std::string> emptied) {
    Document copy;
    copy.load(std::move(text));
    copy.load(withoutCommentsInside(copy.snapshot(), emptied));
    for (const std::string& name : emptied) {
        auto function = findDefinition(copy.snapshot().module(), name, "empty");
        IRLOOM_TRY(function);
        const FunctionId id = copy.snapshot().idOf(*function);
        IRLOOM_TRY(copy.apply(Sequence{"Empty body", {RemoveBody{id}, AddBody{id}}}));
    }
    std::vector<std::string> directives = copy.snapshot().annotations().directives;
    if (!emptied.empty() && !llvm::equal(emptied, Exercise::of(directives).toSolve)) {
        std::erase_if(directives, [](const std::string& each) { return !functionsToSolve(each).empty(); });
        directives.push_back("solve " + llvm::join(emptied, " "));
        IRLOOM_TRY(copy.apply(SetDirectives{"Name what to solve", directives}));
    }
    return copy.text();
}

} // namespace irloom

#include "model/exercise/StudentCopy.h"

#include "model/core/Refusal.h"
#include "model/document/Document.h"
#include "model/edits/code/SetDirectives.h"
#include "model/edits/module/BodyEdits.h"
#include "model/exercise/Exercise.h"
#include "model/query/FindFunction.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

llvm::Expected<std::string> studentCopy(std::string text, llvm::ArrayRef<std::string> emptied) {
    Document copy;
    copy.load(std::move(text));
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

#include "model/exercise/StudentCopy.h"

#include "model/core/Refusal.h"
#include "model/document/Document.h"
#include "model/edits/module/BodyEdits.h"
#include "model/query/FindFunction.h"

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
    return copy.text();
}

} // namespace irloom

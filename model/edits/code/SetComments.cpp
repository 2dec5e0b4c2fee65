#include "model/edits/code/SetComments.h"

#include "model/edits/surgery/Lookup.h"
#include "model/text/Directives.h"

namespace irloom {

namespace {

std::string asComment(llvm::StringRef text) {
    text = text.trim();
    return text.starts_with(";") ? text.str() : llvm::StringRef(("; " + text).str()).rtrim().str();
}

Comments commentsOf(const SetComments& edit) {
    Comments comments{.beside = llvm::StringRef(edit.beside).trim().empty() ? "" : asComment(edit.beside)};
    llvm::append_range(comments.above, llvm::map_range(edit.above, asComment));
    return comments;
}

} // namespace

llvm::Error SetComments::check(const Snapshot& snapshot) const {
    auto value = lookUp(snapshot, owner);
    IRLOOM_TRY(value);
    if (llvm::isa<llvm::Argument>(*value))
        return refuse("An argument has no line of its own. Comment on its function instead.");
    for (const std::string& line : commentsOf(*this).all()) {
        if (line.find_first_of(std::string("\r\n\0", 3)) != std::string::npos)
            return refuse("A comment ends at the end of its line.");
        if (directiveIn(line))
            return refuse("A comment that starts with irloom: is a directive. Write those in the text.");
    }
    return llvm::Error::success();
}

llvm::Expected<ValueId> SetComments::perform(Transaction& transaction) const {
    if (Comments comments = commentsOf(*this); comments != transaction.snapshot().annotations().commentsOn(owner))
        transaction.setComments(owner, std::move(comments));
    return owner;
}

} // namespace irloom

#include "model/text/Remarks.h"

#include "model/text/Directives.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {
namespace {

/// A comment in a lead, with all of its line if it has that to itself.
struct Above {
    llvm::StringRef comment;
    llvm::StringRef lines;
};

std::vector<Above> commentsIn(llvm::StringRef lead) {
    std::vector<Above> found;
    Scanner scanner(lead);
    for (Token token; lead.find_first_of(";/") != llvm::StringRef::npos && (token = scanner.next());) {
        const std::size_t start = token.text.begin() - lead.begin();
        const std::size_t next = lead.find_first_not_of(" \t\r", start + token.text.size());
        const bool endsLine = next != llvm::StringRef::npos && lead[next] == '\n';
        const std::size_t from = start - indentAt(lead, start).value_or("").size();
        found.push_back(
            {token.text.rtrim(), lead.slice(endsLine ? from : start, endsLine ? next + 1 : start + token.text.size())});
    }
    return found;
}

bool isUsers(llvm::StringRef comment) {
    return !isWrittenByPrinter(comment) && !directiveIn(comment);
}

/// Takes the lines of the chosen comments out of a lead.
std::pair<std::string, std::string> takeComments(llvm::StringRef lead,
                                                 llvm::function_ref<bool(llvm::StringRef)> isChosen) {
    std::string chosen;
    std::string rest;
    const char* from = lead.begin();
    for (const Above& above : commentsIn(lead)) {
        if (!isChosen(above.comment))
            continue;
        rest.append(std::exchange(from, above.lines.end()), above.lines.begin());
        chosen += above.lines;
    }
    return {chosen, rest.append(from, lead.end())};
}

/// The first line of a trail, in its pieces.
struct Beside {
    llvm::StringRef gap;
    llvm::StringRef printers;
    llvm::StringRef between;
    llvm::StringRef users;
    llvm::StringRef rest;

    explicit Beside(llvm::StringRef trail) {
        const auto take = [&trail](std::size_t count) {
            return std::exchange(trail, trail.substr(count)).take_front(count);
        };
        const auto comment = [&trail] {
            return trail.take_until([](char byte) { return byte == '\r' || byte == '\n'; });
        };
        gap = take(trail.find_first_not_of(" \t"));
        if (isWrittenByPrinter(trail)) {
            printers = take(comment().take_front(comment().find(';', 1)).rtrim().size());
            between = take(trail.find_first_not_of(" \t"));
        }
        users = take(trail.starts_with(";") ? comment().rtrim().size() : 0);
        rest = trail;
    }

    std::string joined() const {
        if (printers.empty() && users.empty())
            return rest.str();
        const bool hasBoth = !printers.empty() && !users.empty();
        return ((gap.empty() ? " " : gap) + printers +
                (!hasBoth          ? ""
                 : between.empty() ? " "
                                   : between) +
                users + rest)
            .str();
    }
};

} // namespace

bool isWrittenByPrinter(llvm::StringRef comment) {
    return llvm::any_of(
        std::array{"; preds = ", "; Function Attrs: ", "; ModuleID = ", "; <label>:", "; No predecessors!",
                   "; Materializable", "; Unknown intrinsic", "; uselistorder directives"},
        [comment](llvm::StringRef start) { return comment.starts_with(start); });
}

bool isForTestDriver(llvm::StringRef comment) {
    const auto [prefix, rest] = comment.ltrim(';').ltrim().split(':');
    const auto isPrefixByte = [](char byte) {
        return llvm::isUpper(byte) || llvm::isDigit(byte) || byte == '-' || byte == '_';
    };
    return comment.starts_with(";") && comment.contains(':') && prefix.size() >= 2 &&
           llvm::all_of(prefix, isPrefixByte) && !llvm::is_contained({"TODO", "FIXME", "XXX", "IRLOOM"}, prefix);
}

std::optional<llvm::StringRef> indentAt(llvm::StringRef text, std::size_t offset) {
    const llvm::StringRef before = text.take_front(offset).rtrim(" \t");
    return before.empty() || before.ends_with("\n") ? std::optional(text.slice(before.size(), offset)) : std::nullopt;
}

Comments commentsAround(llvm::StringRef lead, llvm::StringRef trail) {
    Comments comments;
    for (const Above& above : commentsIn(lead)) {
        if (isUsers(above.comment))
            comments.above.push_back(above.comment.str());
    }
    if (const llvm::StringRef beside = trail.contains(';') ? Beside(trail).users : ""; !directiveIn(beside))
        comments.beside = beside;
    return comments;
}

std::string withCommentsAbove(llvm::StringRef lead, const std::vector<std::string>& comments, llvm::StringRef indent,
                              llvm::StringRef lineEnd) {
    std::string result;
    const char* from = lead.begin();
    auto wanted = comments.begin();
    const auto addUpTo = [&](auto end) {
        for (; wanted != end; ++wanted)
            result += (indent + *wanted + lineEnd).str();
    };
    // New lines go above what the printer says of the code.
    const char* last = lead.rtrim(" \t").end();
    for (const Above& above : commentsIn(lead)) {
        if (isWrittenByPrinter(above.comment) && above.lines.end() == last)
            last = above.lines.begin();
        if (!isUsers(above.comment))
            continue;
        result.append(std::exchange(from, above.lines.end()), above.lines.begin());
        if (const auto kept = std::find(wanted, comments.end(), above.comment); kept != comments.end()) {
            addUpTo(kept);
            result += above.lines;
            ++wanted;
        }
    }
    last = std::max(last, from);
    result.append(from, last);
    addUpTo(comments.end());
    return result.append(last, lead.end());
}

std::string withCommentBeside(llvm::StringRef trail, llvm::StringRef comment, llvm::StringRef lineEnd) {
    Beside beside(trail);
    const std::string directive = directiveIn(beside.users) ? (beside.users + lineEnd).str() : "";
    beside.users = comment;
    return beside.joined() + (beside.rest.contains('\n') ? "" : lineEnd.str()) + directive;
}

std::string withAttributesRemark(llvm::StringRef lead, llvm::StringRef remark) {
    for (const Above& above : commentsIn(lead)) {
        if (!above.comment.starts_with("; Function Attrs: "))
            continue;
        const llvm::StringRef old = remark.empty() ? above.lines : above.comment;
        return std::string(lead.begin(), old.begin()) + remark.str() + std::string(old.end(), lead.end());
    }
    return lead.str();
}

std::string withPredecessorsRemark(llvm::StringRef trail, llvm::StringRef remark) {
    Beside beside(trail);
    if (!beside.printers.starts_with("; preds") && !beside.printers.starts_with("; No pred"))
        return trail.str();
    beside.printers = remark;
    return beside.joined();
}

std::string leftByDeleting(llvm::StringRef lead, llvm::StringRef trail, llvm::StringRef lineEnd) {
    std::string left = takeComments(lead, isWrittenByPrinter).second;
    left = llvm::StringRef(left).trim().empty() ? "" : llvm::StringRef(left).rtrim(" \t");
    if (!left.empty() && !left.ends_with('\n'))
        left += lineEnd;
    const Beside beside(trail);
    if (directiveIn(beside.users))
        left += (beside.users + lineEnd).str();
    return left + beside.rest.split('\n').second.str();
}

std::pair<std::string, std::string> splitForMoving(llvm::StringRef lead) {
    return takeComments(lead, [](llvm::StringRef comment) {
        return isForTestDriver(comment) || comment == ";" || directiveIn(comment);
    });
}

} // namespace irloom

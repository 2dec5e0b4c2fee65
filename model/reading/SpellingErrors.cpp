#include "model/reading/Failure.h"

namespace irloom::syntax {
namespace {

/// Goes by characters, because a quote in such a comment hides from the scanner what follows it.
Diagnostic foreignComments(const Failure& failure, llvm::StringRef mark) {
    const llvm::StringRef text = failure.tokens.text();
    Repair repair{sentence("Write ; for each {0}", mark), true};
    for (std::size_t at = failure.tokens.offsetOf(failure.at); at < text.size(); ++at) {
        const llvm::StringRef rest = text.substr(at);
        const bool isForeign = rest.starts_with(mark);
        if (isForeign)
            repair.changes.push_back({at, mark.rtrim().size(), ";"});
        if (isForeign || rest.starts_with(";"))
            at += std::min(rest.find('\n'), rest.size());
        else if (rest.starts_with("\""))
            at += std::min(rest.find('"', 1), rest.size());
        else if (rest.starts_with("/*"))
            at += std::min(rest.find("*/"), rest.size()) + 1;
    }
    Diagnostic problem =
        failure.problem(Code::Syntax, sentence("A comment begins with ; in IR, not with {0}.", mark.rtrim()));
    problem.repairs = {std::move(repair)};
    return problem;
}

/// One habit is one mistake, however often it shows.
Diagnostic starredPointers(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const llvm::StringRef word = tokens[failure.at - 1].text;
    Diagnostic problem = failure.problem(
        Code::Syntax, sentence("IR has no {0}*. Every pointer has the type ptr, whatever it points to.", word));
    Repair repair{sentence("Write ptr for each {0}*", word), true};
    for (const Index at : tokens.all().indices()) {
        if (!tokens[at].is(word) || !tokens[at + 1].is("*"))
            continue;
        Index end = at + 1;
        while (tokens[end].is("*"))
            ++end;
        const bool isSpaced =
            tokens.offsetOf(end) > tokens.offsetOf(end - 1) + 1 || tokens[end].kind == Lexeme::Punctuation;
        repair.changes.push_back(tokens.replace({at, end}, isSpaced ? "ptr" : "ptr "));
    }
    problem.repairs = {std::move(repair)};
    return problem;
}

} // namespace

Explanation explainSpelling(const Failure& failure) {
    const llvm::StringRef rest = failure.tokens.text().substr(failure.tokens.offsetOf(failure.at));
    for (const llvm::StringRef mark : {"//", "# "})
        if (rest.starts_with(mark))
            return foreignComments(failure, mark);
    const Token& before = failure.tokens[failure.at - 1];
    if (failure.token().is("*") && (before.is("void") || before.is("ptr")))
        return starredPointers(failure);
    return std::nullopt;
}

} // namespace irloom::syntax

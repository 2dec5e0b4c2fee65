#include "model/reading/Failure.h"
#include "model/upgrade/Rules.h"

namespace irloom::syntax {
namespace {

struct Retired {
    llvm::StringRef word;
    llvm::StringRef version;
    llvm::StringRef advice;
};

constexpr std::array<Retired, 4> retiredWords{{
    {"malloc", "2.7", "Call @malloc instead."},
    {"free", "2.7", "Call @free instead."},
    {"getresult", "2.4", "Use extractvalue instead."},
    {"unwind", "3.0", "Use landingpad and resume instead."},
}};

std::optional<Retired> retiredAt(const Failure& failure) {
    const Token& before = failure.tokens[failure.at - 1];
    if ((before.is("byval") || before.is("sret")) && !failure.token().is("("))
        return Retired{before.text, "12", "Today it names a type in brackets after the word."};
    const auto* found = std::ranges::find(retiredWords, failure.token().text, &Retired::word);
    return found == retiredWords.end() ? std::nullopt : std::optional(*found);
}

} // namespace

Explanation explainRetired(const Failure& failure) {
    if (const llvm::StringRef version = versionThatRemovedExpression(failure.tokens, failure.at); !version.empty())
        return failure.problem(Code::OldSyntax,
                               sentence("LLVM {0} removed {1} as a constant expression, and this one cannot be worked "
                                        "out in advance. Compute it with instructions.",
                                        version, failure.token().text));
    if (llvm::is_contained<llvm::StringRef>({"b1", "b8", "b16", "b32", "b64", "b128"}, failure.token().text))
        return failure.problem(
            Code::OldSyntax,
            sentence("{0} is a byte type of LLVM 23, and no type of LLVM 22 means the same.", failure.token().text));
    if (const std::optional<Retired> retired = retiredAt(failure))
        return failure.problem(Code::OldSyntax,
                               sentence("This use of {0} is from before LLVM {1}, and cannot be upgraded for you. {2}",
                                        retired->word, retired->version, retired->advice));
    return std::nullopt;
}

} // namespace irloom::syntax

#include "model/syntax/Failure.h"
#include "model/upgrade/Rules.h"

namespace irloom::syntax {
namespace {

struct Retired {
    llvm::StringRef word;
    llvm::StringRef version;
    llvm::StringRef advice;
};

constexpr std::array<Retired, 8> retiredWords{{
    {"malloc", "2.7", "Call @malloc instead."},
    {"free", "2.7", "Call @free instead."},
    {"getresult", "2.4", "Use extractvalue instead."},
    {"unwind", "3.0", "Use landingpad and resume instead."},
    {"linker_private", "3.5", "Use private instead."},
    {"linker_private_weak", "3.5", "Use private instead."},
    {"deplibs", "3.3", "Delete the line."},
    {"x86_mmx", "20", "Use <1 x i64> instead."},
}};

std::optional<Retired> retiredAt(const Failure& failure) {
    const Token& before = failure.tokens[failure.at - 1];
    if ((before.is("byval") || before.is("sret")) && !failure.token().is("("))
        return Retired{before.text, "12", "Today it names a type in brackets after the word."};
    if (failure.token().is("personality") && failure.statement)
        return Retired{"personality", "3.7", "Today it stands on the function, not on the landingpad."};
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
    if (const std::optional<Retired> retired = retiredAt(failure))
        return failure.problem(Code::OldSyntax,
                               sentence("This use of {0} is from before LLVM {1}, and cannot be upgraded for you. {2}",
                                        retired->word, retired->version, retired->advice));
    return std::nullopt;
}

} // namespace irloom::syntax

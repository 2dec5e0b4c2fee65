#include "model/syntax/Explain.h"

#include "model/syntax/Failure.h"
#include "model/syntax/Rewrite.h"
#include "model/text/Reader.h"
#include "model/upgrade/Upgrade.h"

namespace irloom::syntax {
namespace {

/// Each further error costs a parse, so a long text gets fewer.
constexpr std::size_t mostErrors = 12;
constexpr std::size_t mostBytesParsedAgain = 1 << 20;

Diagnostic inPlainWords(const Failure& failure) {
    llvm::StringRef message = failure.message;
    const std::string found =
        failure.token() ? "'" + failure.token().text.take_front(40).str() + "'" : "the end of the text";
    if (message == "expected top-level entity")
        return failure.problem(Code::Syntax,
                               sentence("Outside a function, a line begins with define, declare, or a name "
                                        "and =, but here stands {0}. A comment begins with ;.",
                                        found));
    if (message == "expected value token")
        return failure.problem(Code::Syntax,
                               sentence("A value belongs here, such as %x, @g or 1, but there is {0}.", found));
    if (message == "expected type")
        return failure.problem(Code::Syntax,
                               sentence("A type belongs here, such as i32, double or ptr, but there is {0}.", found));
    if (message.consume_front_insensitive("expected "))
        return failure.problem(Code::Syntax, sentence("LLVM expects {0}, but finds {1}.", message, found));
    return failure.problem(Code::Syntax, sentence("LLVM stops reading at {0}: {1}.", found, message.rtrim('.')));
}

Diagnostic explain(const std::string& text, const Diagnostic& error) {
    const Layout tokens(text);
    Failure failure{tokens, error.llvmMessage, tokens.indexAt(Lines(text).offsetOf(error.location))};
    failure.function = tokens.functionAt(failure.at);
    failure.statement = failure.function ? failure.function->statementAt(failure.at) : nullptr;
    Explanation found;
    for (const auto explainer : {explainRetired, explainNames, explainBlocks, explainTypes, explainLiterals})
        if (!found)
            found = explainer(failure);
    Diagnostic problem = found ? std::move(*found) : inPlainWords(failure);
    problem.llvmMessage = error.llvmMessage;
    return problem;
}

/// In text that is not being opened, what could be upgraded is an error.
std::vector<Diagnostic> asErrors(std::vector<Diagnostic> outdated, const Diagnostic& parserError) {
    for (Diagnostic& problem : outdated) {
        problem.severity = Severity::Error;
        if (problem.location.line == parserError.location.line)
            problem.llvmMessage = parserError.llvmMessage;
    }
    return outdated;
}

std::vector<TextChange> firstRepairs(std::span<const Diagnostic> problems) {
    std::vector<TextChange> changes;
    for (const Diagnostic& problem : problems)
        if (!problem.repairs.empty())
            llvm::append_range(changes, problem.repairs.front().changes);
    return changes;
}

} // namespace

std::vector<Diagnostic> explainErrors(const std::string& text, const Diagnostic& parserError) {
    std::vector<Diagnostic> errors;
    Rewrite copy(text);
    std::optional<Diagnostic> error = parserError;
    for (std::size_t round = 1; error; ++round) {
        std::vector<Diagnostic> found = asErrors(findOutdated(copy.text()), *error);
        if (found.empty())
            found.push_back(explain(copy.text(), *error));
        std::vector<TextChange> changes = firstRepairs(found);
        for (Diagnostic& problem : found) {
            if (copy.isNew(problem.location))
                return errors;
            copy.moveToOriginal(problem);
            std::erase_if(problem.repairs, [](const Repair& repair) { return repair.changes.empty(); });
            errors.push_back(std::move(problem));
        }
        if (changes.empty() || round == mostErrors || round * text.size() > mostBytesParsedAgain)
            break;
        copy.apply(std::move(changes));
        error = parserErrorOf(copy.text());
    }
    return errors;
}

} // namespace irloom::syntax

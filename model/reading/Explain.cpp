#include "model/reading/Explain.h"

#include "model/reading/Failure.h"
#include "model/syntax/Parser.h"
#include "model/syntax/Rewrite.h"
#include "model/upgrade/Rules.h"
#include "model/upgrade/Upgrade.h"

#include <set>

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

Diagnostic explain(const Layout& tokens, const Diagnostic& error) {
    Failure failure{tokens, error.llvmMessage, tokens.indexAt(Lines(tokens.text()).offsetOf(error.location))};
    failure.function = tokens.functionAt(failure.at);
    failure.statement = failure.function ? failure.function->statementAt(failure.at) : nullptr;
    Explanation found;
    for (const auto explainer : {explainSpelling, explainRetired, explainGlobals, explainNames, explainBlocks,
                                 explainOperands, explainTypes, explainStrings, explainLiterals})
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

std::vector<Diagnostic> problemsBehind(const std::string& text, const Diagnostic& error) {
    if (std::vector<Diagnostic> outdated = findOutdated(text); !outdated.empty())
        return asErrors(std::move(outdated), error);
    const Layout tokens(text);
    Findings findings = findBehindError(tokens, error);
    return findings.empty() ? std::vector{explain(tokens, error)} : asErrors(std::move(findings), error);
}

std::vector<TextChange> firstRepairs(std::span<const Diagnostic> problems) {
    std::vector<TextChange> changes;
    for (const Diagnostic& problem : problems)
        if (!problem.repairs.empty())
            llvm::append_range(changes, problem.repairs.front().changes);
    return changes;
}

/// What the trial repairs that were not certain have touched. An error there may be of our own making.
class Guesses {
public:
    void add(const Rewrite& copy, const Repair& guess) {
        const Lines lines(copy.text());
        for (const TextChange& change : guess.changes) {
            const Location place = lines.locationOf(change.offset);
            m_lines.insert(copy.toOriginal(place).line);
            const Token first = Scanner(lineAt(copy, lines, place)).next();
            if (first.kind == Lexeme::Local || first.kind == Lexeme::Global)
                m_words.insert(first.text);
            if (first.is("define"))
                m_words.insert("ret");
            // A name that goes may have been a definition.
            for (const Token& gone : scan(llvm::StringRef(copy.text()).substr(change.offset, change.length)))
                if (gone.kind == Lexeme::Local)
                    m_words.insert(gone.text);
        }
    }

    bool mayHaveCaused(const Rewrite& copy, const Diagnostic& problem) const {
        if (m_lines.empty())
            return false;
        const auto isTouched = [&](const Token& token) { return m_words.contains(token.text); };
        const bool followsFromOthers =
            llvm::is_contained({Code::OperandType, Code::IndexType, Code::ConditionType, Code::ReturnType,
                                Code::UndefinedName, Code::Redefinition, Code::Syntax},
                               problem.code);
        return m_lines.contains(copy.toOriginal(problem.location).line) ||
               (followsFromOthers && llvm::any_of(scan(lineAt(copy, Lines(copy.text()), problem.location)), isTouched));
    }

    /// A repair that is worked out from the function's flow is no surer than the guesses about that flow.
    void weaken(Diagnostic& problem) const {
        if (!m_lines.empty() && (problem.code == Code::MissingTerminator || problem.code == Code::ConditionType))
            for (Repair& repair : problem.repairs)
                repair.isCertain = false;
    }

private:
    static llvm::StringRef lineAt(const Rewrite& copy, const Lines& lines, Location place) {
        return llvm::StringRef(copy.text()).substr(lines.offsetOf({place.line, 1})).split('\n').first;
    }

    std::set<unsigned> m_lines;
    llvm::StringSet<> m_words;
};

} // namespace

std::vector<Diagnostic> explainErrors(const std::string& text, const Diagnostic& parserError) {
    std::vector<Diagnostic> errors;
    Rewrite copy(text);
    Guesses guesses;
    std::optional<Diagnostic> error = parserError;
    for (std::size_t round = 1; error; ++round) {
        std::vector<Diagnostic> found = problemsBehind(copy.text(), *error);
        std::vector<TextChange> changes = firstRepairs(found);
        for (Diagnostic& problem : found) {
            if (copy.isNew(problem.location) || guesses.mayHaveCaused(copy, problem))
                return errors;
            guesses.weaken(problem);
            if (!problem.repairs.empty() && !problem.repairs.front().isCertain)
                guesses.add(copy, problem.repairs.front());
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

Diagnostic explainFirstError(const std::string& text, const Diagnostic& parserError) {
    return problemsBehind(text, parserError).front();
}

} // namespace irloom::syntax

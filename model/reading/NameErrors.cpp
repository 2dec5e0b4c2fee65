#include "model/core/Names.h"
#include "model/core/NearNames.h"
#include "model/reading/Failure.h"

namespace irloom::syntax {
namespace {

/// A parameter counts as part of the first block.
std::size_t blockOf(const FunctionText& function, Index at) {
    const Statement* statement = function.statementAt(at);
    return statement ? statement->block : 0;
}

/// Within one block it is plain which value each use means. Across blocks it may take a phi.
Repair renameSecond(const Failure& failure, const std::vector<Index>& definitions) {
    const Statement& second = *failure.statement;
    const auto isInBlock = [&](Index at) { return blockOf(*failure.function, at) == second.block; };
    const llvm::StringRef name = failure.token().text;
    const std::string fresh = failure.tokens.freshName(llvm::StringRef(bareName(name)).rsplit('.').first);
    // A parameter that is assigned in a loop was meant to keep its new value for the next round.
    const Statement& first = failure.function->body[second.block];
    const bool isCarried = !failure.function->statementAt(definitions.front()) && first.isLabel &&
                           llvm::any_of(failure.mentionsOf(referenceTo(failure.tokens[first.begin])),
                                        [&](Index at) { return failure.tokens[at - 1].is("label"); });
    // A line that stands twice may have been pasted twice.
    const bool isRepeated = llvm::any_of(definitions, [&](Index at) {
        const Statement* other = failure.function->statementAt(at);
        return other && other != &second && failure.tokens.spelling(*other) == failure.tokens.spelling(second);
    });
    Repair repair{sentence("Name this one {0}, here and in later uses", fresh),
                  llvm::all_of(definitions, isInBlock) && !isCarried && !isRepeated};
    for (const Index at : failure.mentionsOf(name)) {
        const Statement* user = failure.function->statementAt(at);
        const bool seesEndOfBlock = user && (!isInBlock(at) || failure.tokens[user->opcode].is("phi"));
        if (at == second.begin || at >= second.end || (repair.isCertain && seesEndOfBlock))
            repair.changes.push_back(failure.tokens.replace(at, fresh));
    }
    return repair;
}

Explanation redefinedLocal(const Failure& failure) {
    const std::string name = referenceTo(failure.token());
    const std::vector<Index> definitions = failure.definitionsOf(name);
    if (definitions.size() < 2 || definitions.front() == failure.at)
        return std::nullopt;
    Diagnostic problem =
        failure.problem(Code::Redefinition,
                        sentence("{0} was already defined on line {1}. A name is given its value only once, so this "
                                 "needs a name of its own.",
                                 name, failure.tokens[definitions.front()].line));
    problem.related = {failure.related(definitions.front(), sentence("{0} is first defined here.", name))};
    if (failure.statement && failure.statement->hasResult)
        problem.repairs = {renameSecond(failure, definitions)};
    return problem;
}

Diagnostic codeAfterTerminator(const Failure& failure, const Statement& first) {
    const Statement& ending = *std::prev(&first);
    const llvm::StringRef opcode = failure.tokens[first.opcode].text;
    Diagnostic problem =
        failure.problem(Code::SurplusTerminator,
                        sentence("The {0} above already ends its block, so this {1} begins a hidden block that "
                                 "never runs and that uses up the number of {2}.",
                                 failure.tokens[ending.opcode].text, opcode, referenceTo(failure.token())));
    problem.location = failure.tokens.locationOf(first.begin);
    problem.related = {failure.related(failure.at, "This number is taken by then.")};
    // Of other pairs of terminators, either may be the one that was meant.
    const bool isCertain =
        (failure.tokens[ending.opcode].is("ret") || failure.tokens[ending.opcode].is("unreachable")) &&
        opcode == "br" && failure.tokens[first.opcode + 1].is("label");
    if (first.isTerminator)
        problem.repairs = {{sentence("Delete this {0}", opcode), isCertain, {failure.tokens.remove(first)}}};
    return problem;
}

/// Whether the number is in use before it is written, and so means what took it silently.
bool isUsedEarlier(const Failure& failure) {
    return llvm::any_of(failure.mentionsOf(referenceTo(failure.token())), [&](Index at) {
        const Statement* user = failure.function->statementAt(at);
        return at != failure.at && at < failure.statement->end && !failure.tokens[at - 1].is("label") &&
               !(user && failure.tokens[user->opcode].is("phi"));
    });
}

Diagnostic unlabelledEntry(const Failure& failure) {
    const bool isFree = failure.definitionsOf("%entry").empty();
    const std::string label = isFree ? "entry:" : failure.tokens.freshName("entry").substr(1) + ":";
    Diagnostic problem = failure.problem(
        Code::Numbering,
        sentence("The first block has no label, so it silently took a number, and {0} is no longer free.",
                 referenceTo(failure.token())));
    TextChange change = failure.tokens.lineAfter(failure.function->body.front().begin - 1, label);
    change.replacement.erase(change.replacement.find("  "), 2);
    problem.repairs = {{"Label the first block " + label, !isUsedEarlier(failure), {change}}};
    return problem;
}

Diagnostic unnamedResult(const Failure& failure, const Statement& unnamed) {
    const llvm::StringRef opcode = failure.tokens[unnamed.opcode].text;
    Diagnostic problem = failure.problem(
        Code::Numbering,
        sentence("{0} is taken: the result of the {1} on line {2} has no name, so it silently got a number.",
                 referenceTo(failure.token()), opcode, failure.tokens[unnamed.begin].line));
    problem.related = {failure.related(unnamed.begin, "This result takes a number, although it is not written.")};
    const std::string name = failure.tokens.freshName("unused");
    problem.repairs = {{sentence("Name that result {0}", name),
                        !isUsedEarlier(failure),
                        {{failure.tokens.offsetOf(unnamed.begin), 0, name + " = "}}}};
    return problem;
}

bool hasUnnamedResult(const Layout& tokens, const Statement& statement) {
    const llvm::StringRef opcode = tokens[statement.opcode].text;
    if (statement.hasResult || statement.isLabel || opcode == "store" || opcode == "fence" || opcode.starts_with("#"))
        return false;
    if (tokens.calleeOf(statement))
        return !tokens[tokens.firstType({statement.opcode, statement.end}).begin].is("void");
    return !statement.isTerminator;
}

bool isNumbered(const Token& token) {
    return llvm::all_of(llvm::drop_begin(referenceTo(token)), llvm::isDigit);
}

/// Looks back, as far as the last written number, for what took a number without showing it.
Diagnostic misnumbered(const Failure& failure) {
    const std::span<const Statement> body = failure.statement ? failure.function->body : std::span<const Statement>();
    for (const Statement& each : llvm::reverse(body)) {
        const bool isEarlier = each.begin < failure.statement->begin;
        if (each.begin > failure.at)
            continue;
        if (isEarlier && (each.hasResult || each.isLabel) && isNumbered(failure.tokens[each.begin]))
            break;
        if (isEarlier && hasUnnamedResult(failure.tokens, each))
            return unnamedResult(failure, each);
        if (!each.isLabel && &each == &body[each.block])
            return each.block == 0 ? unlabelledEntry(failure) : codeAfterTerminator(failure, each);
    }
    return failure.problem(Code::Numbering,
                           sentence("Numbered names must rise, and the next free one here is {0}. Parameters "
                                    "and blocks without a name take numbers too.",
                                    failure.quoted(0)));
}

std::vector<std::string> namesLike(const Failure& failure, bool wantsLabel) {
    std::vector<std::string> names;
    if (failure.token().kind == Lexeme::Global || !failure.function)
        for (const llvm::StringRef name : failure.tokens.globals.keys())
            names.push_back(name.str());
    else
        for (const Index at : failure.tokens.definitionsIn(*failure.function))
            if ((failure.tokens[at].kind == Lexeme::Label) == wantsLabel &&
                !(failure.statement && failure.statement->contains(at)))
                names.push_back(referenceTo(failure.tokens[at]));
    return names;
}

Diagnostic undefined(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const llvm::StringRef name = failure.token().text;
    const bool isLabel =
        tokens[failure.at - 1].is("label") || (failure.opcode() == "phi" && tokens[failure.at + 1].is("]"));
    const bool isLocal = failure.function && name.starts_with("%");
    std::vector<std::string> near = nearNames(name, namesLike(failure, isLabel));
    if (const std::string other = (isLocal ? "@" : "%") + name.substr(1).str();
        !isLabel && (tokens.globals.contains(other) || !failure.definitionsOf(other).empty()))
        near = {other};
    const std::string scope = isLocal ? tokens[failure.function->name].text.str() : "The module";
    Diagnostic problem = failure.problem(
        Code::UndefinedName, sentence(isLabel ? "{0} has no block {1}.{2}" : "{0} never defines {1}.{2}", scope, name,
                                      near.empty() ? "" : " Did you mean " + llvm::join(near, " or ") + "?"));
    for (const std::string& candidate : near) {
        Repair& repair = problem.repairs.emplace_back(Repair{"Use " + candidate});
        for (const Index at : (isLocal ? Run(*failure.function) : tokens.all()).indices())
            if (tokens[at].is(name))
                repair.changes.push_back(tokens.replace(at, candidate));
    }
    return problem;
}

Explanation namedVoid(const Failure& failure) {
    if (!failure.statement || !failure.statement->hasResult)
        return std::nullopt;
    const Index result = failure.statement->begin;
    const llvm::StringRef name = failure.tokens[result].text;
    Diagnostic problem =
        failure.problem(Code::VoidResult, sentence("This {0} gives no value, so there is nothing for {1} to name.",
                                                   failure.opcode(), name));
    for (const Index use : failure.mentionsOf(name))
        if (use != result)
            problem.related.push_back(failure.related(use, sentence("{0} is used here.", name)));
    problem.repairs = {
        {sentence("Remove {0} =", name), problem.related.empty(), {failure.tokens.remove({result, result + 2})}}};
    return problem;
}

} // namespace

Explanation explainNames(const Failure& failure) {
    const llvm::StringRef message = failure.message;
    if (message.contains("expected to be numbered"))
        return redefinedLocal(failure).value_or(misnumbered(failure));
    if (message.contains("redefinition of") || message.starts_with("multiple definition"))
        return redefinedLocal(failure);
    if (message.starts_with("use of undefined value"))
        return undefined(failure);
    if (message.starts_with("instructions returning void"))
        return namedVoid(failure);
    return std::nullopt;
}

} // namespace irloom::syntax

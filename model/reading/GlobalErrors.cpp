#include "model/reading/Failure.h"

namespace irloom::syntax {
namespace {

/// The result and parameter types, with all pointers alike.
std::vector<llvm::StringRef> signatureOf(const Layout& tokens, const FunctionText& function) {
    const auto typeIn = [&](Run run) {
        const llvm::StringRef type = tokens[run.begin].is("...") ? "..." : tokens.spelling(tokens.firstType(run));
        return type.ends_with("*") ? "ptr" : type;
    };
    std::vector<llvm::StringRef> types{typeIn(function.returnType)};
    llvm::append_range(types, llvm::map_range(function.parameters, typeIn));
    return types;
}

std::vector<Repair> droppingDeclaration(const Layout& tokens, const FunctionText& first, const FunctionText& second) {
    const FunctionText& surplus = tokens[second.begin].is("declare") ? second : first;
    if (!tokens[surplus.begin].is("declare"))
        return {};
    Index end = surplus.end;
    while (tokens[end] && !tokens.startsLine(end) && !tokens.functionAt(end))
        ++end;
    return {{sentence("Delete the declare on line {0}", tokens[surplus.begin].line),
             signatureOf(tokens, first) == signatureOf(tokens, second),
             {tokens.remove({surplus.begin, end})}}};
}

Explanation redefinedGlobal(const Failure& failure) {
    const auto first = failure.tokens.globals.find(failure.token().text);
    if (first == failure.tokens.globals.end() || first->second == failure.at)
        return std::nullopt;
    Diagnostic problem =
        failure.problem(Code::Redefinition,
                        sentence("{0} already stands on line {1}. A module defines or declares each name only once, "
                                 "and needs no declaration ahead of a definition.",
                                 first->first(), failure.tokens[first->second].line));
    problem.related = {failure.related(first->second, sentence("{0} first stands here.", first->first()))};
    if (const FunctionText* earlier = failure.tokens.functionAt(first->second); earlier && failure.function)
        problem.repairs = droppingDeclaration(failure.tokens, *earlier, *failure.function);
    return problem;
}

/// The tokens from the start of the failure's line up to the failure.
Run lineBefore(const Failure& failure) {
    Index begin = failure.at;
    while (!failure.tokens.startsLine(begin))
        --begin;
    return {begin, failure.at};
}

Explanation externalWithValue(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const Index name = lineBefore(failure).begin;
    if (tokens[name].kind != Lexeme::Global || !tokens[name + 2].is("external") ||
        tokens.firstType({name + 2, failure.at}).end != failure.at)
        return std::nullopt;
    Diagnostic problem = failure.problem(
        Code::Syntax, sentence("{0} is external, which says that it is defined elsewhere, so it cannot have a value "
                               "here. Remove either the word or the value.",
                               tokens[name].text));
    problem.repairs = {{"Remove the word external", false, {tokens.remove({name + 2, name + 3})}}};
    return problem;
}

/// Where `%name = type` stands.
std::optional<Index> definitionOfType(const Layout& tokens, llvm::StringRef name) {
    for (const Index at : tokens.all().indices())
        if (tokens[at].is(name) && tokens[at + 1].is("=") && tokens[at + 2].is("type"))
            return at;
    return std::nullopt;
}

Explanation structWithoutSize(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const Run type = tokens.firstType(failure.statement ? Run{failure.statement->opcode, failure.statement->end}
                                                        : Run{lineBefore(failure).begin, failure.at + 1});
    for (const Index at : type.indices()) {
        if (tokens[at].kind != Lexeme::Local || tokens[at + 1].is("*"))
            continue;
        const llvm::StringRef name = tokens[at].text;
        const std::optional<Index> definition = definitionOfType(tokens, name);
        if (definition && *definition < at && !tokens[*definition + 3].is("opaque"))
            continue;
        Diagnostic problem = failure.problem(
            definition ? Code::OperandType : Code::UndefinedName,
            sentence(
                !definition ? "The module never defines the type {0}, so its fields and size are unknown. It needs a "
                              "line {0} = type {{ ... }."
                : tokens[*definition + 3].is("opaque")
                    ? "{0} is opaque: it has no fields, and so no size. Give it a body, as in {0} = type {{ i32, ptr }."
                    : "{0} is only defined further down, so its size is not known here. Move its definition up.",
                name));
        const auto everywhere = tokens.all().indices();
        problem.location = tokens.locationOf(
            definition ? at : *llvm::find_if(everywhere, [&](Index each) { return tokens[each].is(name); }));
        if (definition)
            problem.related = {failure.related(*definition, sentence("{0} is defined here.", name))};
        return problem;
    }
    return std::nullopt;
}

Explanation wrongField(const Failure& failure, std::size_t field) {
    const Layout& tokens = failure.tokens;
    const std::optional<Index> named = definitionOfType(tokens, tokens[failure.at - 1].text);
    const Index values = failure.at + (failure.token().is("<") ? 1 : 0);
    const Index body = named ? *named + 3 : tokens.openerOf(failure.at - 1);
    const std::vector<Run> wanted = tokens.split(tokens.inside(body + (tokens[body].is("<") ? 1 : 0)));
    const std::vector<Run> given = tokens.split(tokens.inside(values));
    if (field >= wanted.size() || field >= given.size())
        return std::nullopt;
    Diagnostic problem =
        failure.problem(Code::OperandType, sentence("Field {0} of this struct has the type {1}, but is given {2}. A "
                                                    "value must have exactly the type of its field.",
                                                    field, tokens.spelling(wanted[field]),
                                                    tokens.spelling(tokens.firstType(given[field]))));
    problem.location = tokens.locationOf(given[field].begin);
    problem.related = {failure.related(wanted[field].begin, "The field is declared here.")};
    return problem;
}

} // namespace

Explanation explainGlobals(const Failure& failure) {
    llvm::StringRef message = failure.message;
    if (message.contains("redefinition of") && failure.token().kind == Lexeme::Global)
        return redefinedGlobal(failure);
    if (message == "expected top-level entity")
        return externalWithValue(failure);
    if (message.contains("unsized type") || message.ends_with("must be sized"))
        return structWithoutSize(failure);
    if (message.starts_with("use of undefined type"))
        return failure.problem(Code::UndefinedName,
                               sentence("{0} stands where a type belongs, and no type has that name. "
                                        "If it is a value, write its type before it.",
                                        failure.token().text));
    if (std::size_t field = 0; message.consume_front("element ") && !message.consumeInteger(10, field) &&
                               message.starts_with(" of struct initializer"))
        return wrongField(failure, field);
    return std::nullopt;
}

} // namespace irloom::syntax

#include "model/syntax/Layout.h"

#include "model/text/Outline.h"

namespace irloom::syntax {
namespace {

bool isOneOf(const Token& token, std::initializer_list<llvm::StringRef> words) {
    return llvm::is_contained(words, token.text);
}

bool startsStatement(const Tokens& tokens, Index at) {
    const Token& token = tokens[at];
    if (token.kind == Lexeme::Label || tokens[at - 1].kind == Lexeme::Label || tokens[at + 1].is("="))
        return token.kind != Lexeme::String;
    const bool canStart = (token.kind == Lexeme::Word && !token.isTypeWord()) || token.text.starts_with("#dbg");
    return canStart && tokens.startsLine(at) && !isOneOf(tokens[at - 1], {",", "="}) &&
           !isOneOf(token, {"to", "unwind", "catch", "filter", "cleanup"});
}

Statement statementOf(const Tokens& tokens, Run run) {
    Statement statement{run, run.begin};
    statement.isLabel = tokens[run.begin].kind == Lexeme::Label;
    statement.hasResult = !statement.isLabel && tokens[run.begin + 1].is("=");
    statement.opcode += statement.hasResult ? 2 : 0;
    statement.opcode += isOneOf(tokens[statement.opcode], {"tail", "musttail", "notail"}) ? 1 : 0;
    statement.isTerminator =
        isOneOf(tokens[statement.opcode], {"ret", "br", "switch", "indirectbr", "invoke", "callbr", "resume",
                                           "unreachable", "catchswitch", "catchret", "cleanupret"});
    return statement;
}

std::vector<Statement> statementsOf(const Tokens& tokens, Run run) {
    std::vector<Statement> body;
    for (Index begin = run.begin, at = begin; begin < run.end;) {
        at = std::min(tokens.after(at), run.end);
        if (at < run.end && !startsStatement(tokens, at))
            continue;
        Statement statement = statementOf(tokens, {std::exchange(begin, at), at});
        statement.block =
            body.empty() || statement.isLabel || body.back().isTerminator ? body.size() : body.back().block;
        body.push_back(statement);
    }
    return body;
}

/// The first token from `at` on that is wanted or begins another function.
Index seek(const Tokens& tokens, Index at, llvm::function_ref<bool(const Token&)> isWanted) {
    while (tokens[at] && !isWanted(tokens[at]) && !isOneOf(tokens[at], {"define", "declare"}))
        at = tokens.after(at);
    return at;
}

FunctionText functionFrom(const Layout& tokens, Index begin) {
    FunctionText function{{begin, begin + 1}};
    function.name = seek(tokens, begin + 1, [](const Token& token) { return token.kind == Lexeme::Global; });
    if (!tokens[function.name + 1].is("("))
        return function;
    function.returnType = tokens.firstType({begin, function.name});
    function.parameters = tokens.split(tokens.inside(function.name + 1));
    function.end = tokens.after(function.name + 1);
    if (tokens[begin].is("declare"))
        return function;
    const Index open = seek(tokens, function.end, [](const Token& token) { return token.is("{"); });
    if (!tokens[open].is("{"))
        return function;
    const bool isClosed = tokens.after(open) > open + 1;
    const Index close = isClosed ? tokens.after(open) - 1 : seek(tokens, open + 1, [](const Token&) { return false; });
    function.body = statementsOf(tokens, {open + 1, close});
    function.end = close + (isClosed ? 1 : 0);
    return function;
}

template <class Part>
const Part* partAt(const std::vector<Part>& parts, Index at) {
    const auto found = std::ranges::partition_point(parts, [=](const Part& part) { return part.end <= at; });
    return found != parts.end() && found->contains(at) ? &*found : nullptr;
}

} // namespace

const Statement* FunctionText::statementAt(Index at) const {
    return partAt(body, at);
}

Layout::Layout(llvm::StringRef text) : Tokens(text) {
    const Tokens& tokens = *this;
    for (Index at = 0; tokens[at];) {
        if (isOneOf(tokens[at], {"define", "declare"})) {
            const FunctionText& function = functions.emplace_back(functionFrom(*this, at));
            globals.try_emplace(tokens[function.name].text, function.name);
            at = function.end;
            continue;
        }
        if (tokens[at].kind == Lexeme::Global && !itemKey(text.substr(tokens[at].text.begin() - text.begin())).empty())
            globals.try_emplace(tokens[at].text, at);
        ++at;
    }
}

const FunctionText* Layout::functionAt(Index at) const {
    return partAt(functions, at);
}

Run Layout::firstType(Run run) const {
    for (Index at = run.begin; at < run.end; at = after(at))
        if (const Index end = afterType(at); end > at)
            return {at, end};
    return {run.end, run.end};
}

std::vector<Index> Layout::definitionsIn(const FunctionText& function) const {
    std::vector<Index> names;
    for (const Run parameter : function.parameters)
        if (parameter.end > parameter.begin + 1 && (*this)[parameter.end - 1].kind == Lexeme::Local)
            names.push_back(parameter.end - 1);
    for (const Statement& statement : function.body)
        if (statement.isLabel || statement.hasResult)
            names.push_back(statement.begin);
    return names;
}

std::optional<Index> Layout::calleeOf(const Statement& statement) const {
    if (!isOneOf((*this)[statement.opcode], {"call", "invoke"}))
        return std::nullopt;
    return firstType({statement.opcode, statement.end}).end;
}

} // namespace irloom::syntax

#include "model/core/Names.h"
#include "model/syntax/Rewrite.h"
#include "model/upgrade/Rules.h"

namespace irloom::syntax {
namespace {

TextChange lineAtEnd(const Layout& tokens, const std::string& line) {
    return {tokens.text().size(), 0, (tokens.newline() + line + tokens.newline()).str()};
}

Diagnostic leftBehind(const Layout& tokens, Location place, llvm::StringRef name, const std::string& line) {
    return finding(Code::TextForm, place, sentence("{0} was left behind in the module that this was cut from.", name),
                   "Add " + line, {lineAtEnd(tokens, line)});
}

/// What they hold is unknown, so they are only declared, and a run that needs one is refused.
Findings undefinedGlobals(const Layout& tokens) {
    llvm::StringSet<> seen;
    for (const llvm::StringRef name : tokens.globals.keys())
        seen.insert(bareName(name));
    Findings findings;
    for (const Index at : tokens.all().indices()) {
        const llvm::StringRef name = tokens[at].text;
        if (tokens[at].kind != Lexeme::Global || name.starts_with("@llvm.") || !seen.insert(bareName(name)).second)
            continue;
        const FunctionText* function = tokens.functionAt(at);
        const bool isPersonality = function && !function->statementAt(at);
        findings.push_back(
            leftBehind(tokens, tokens.locationOf(at), name,
                       sentence(isPersonality ? "declare i32 {0}(...)" : "{0} = external global [0 x i8]", name)));
    }
    return findings;
}

bool isOnlyPointedTo(const Layout& tokens, llvm::StringRef type) {
    return llvm::all_of(tokens.all().indices(),
                        [&](Index at) { return !tokens[at].is(type) || tokens[at + 1].is("*"); });
}

} // namespace

bool isDump(const Layout& tokens) {
    if (llvm::any_of(tokens.globals, [&](const auto& global) { return !tokens.functionAt(global.second); }))
        return false;
    const auto has = [&](auto test) {
        return llvm::any_of(tokens.all().indices(), [&](Index at) { return test(tokens[at]); });
    };
    return tokens.text().contains("*** IR Dump") || !findMissingMetadata(tokens).empty() ||
           (has([](const Token& token) { return token.kind == Lexeme::Hash; }) &&
            !has([](const Token& token) { return token.is("attributes"); }));
}

Findings findLeftBehind(const Layout& tokens, const Diagnostic& parserError) {
    const llvm::StringRef message = parserError.llvmMessage;
    if (!isDump(tokens))
        return {};
    if (message.starts_with("use of undefined value '@"))
        return undefinedGlobals(tokens);
    if (message.starts_with("use of undefined comdat")) {
        const std::string name = spell('$', message.split('$').second.drop_back());
        return {leftBehind(tokens, parserError.location, name, name + " = comdat any")};
    }
    const llvm::StringRef type = tokens[tokens.indexAt(Lines(tokens.text()).offsetOf(parserError.location))].text;
    if (message.starts_with("use of undefined type") && isOnlyPointedTo(tokens, type))
        return {leftBehind(tokens, parserError.location, type, type.str() + " = type opaque")};
    return {};
}

} // namespace irloom::syntax

#include "model/upgrade/Rules.h"

#include <map>

namespace irloom::syntax {
namespace {

/// The pointer type of a load or getelementptr that names no other type.
std::optional<Run> solePointerType(const Tokens& tokens, Index at) {
    if (!tokens[at].is("load") && !tokens[at].is("getelementptr"))
        return std::nullopt;
    for (++at; tokens[at].is("atomic") || tokens[at].is("volatile") || tokens[at].is("inbounds") || tokens[at].is("(");)
        ++at;
    const Index end = tokens.afterType(at);
    return end > at && tokens[end - 1].is("*") && !tokens[end].is(",") ? std::optional(Run{at, end}) : std::nullopt;
}

/// Since LLVM 3.7 the same spelling is a call that returns a pointer to a function.
bool returnsFunctionPointer(const Layout& tokens, Index callee, bool isOldText) {
    const auto declared = tokens.globals.find(tokens[callee].text);
    const FunctionText* function = declared == tokens.globals.end() ? nullptr : tokens.functionAt(declared->second);
    if (!function)
        return !isOldText && !tokens[callee - 3].is("...");
    const Index end = function->returnType.end;
    return !isOldText && (tokens[end - 1].is("ptr") || (tokens[end - 1].is("*") && tokens[end - 2].is(")")));
}

std::optional<std::uint64_t> numberOf(const Token& name) {
    std::uint64_t number = 0;
    return llvm::StringRef(referenceTo(name)).substr(1).getAsInteger(10, number) ? std::nullopt : std::optional(number);
}

Diagnostic renamed(const Tokens& tokens, Index definition, std::uint64_t highest, const std::vector<Index>& mentions) {
    const std::string old = referenceTo(tokens[definition]);
    const std::string fresh = tokens.freshName(old.substr(1));
    std::vector<TextChange> changes;
    for (const Index at : mentions)
        changes.push_back(tokens.replace(at, tokens[at].kind == Lexeme::Label ? fresh.substr(1) + ":" : fresh));
    return finding(Code::Numbering, tokens.locationOf(definition),
                   sentence("{0} comes after %{1}, but numbered names must rise.", old, highest),
                   sentence("Rename {0} to {1}", old, fresh), std::move(changes));
}

void findNumbersIn(const Layout& tokens, const FunctionText& function, Findings& findings) {
    std::map<std::uint64_t, std::vector<Index>> mentions;
    for (const Index at : function.indices())
        if (tokens[at].kind == Lexeme::Local || tokens[at].kind == Lexeme::Label)
            if (const auto number = numberOf(tokens[at]))
                mentions[*number].push_back(at);
    const std::vector<Index> definitions = tokens.definitionsIn(function);
    const auto isDefinition = [&](Index at) { return std::ranges::binary_search(definitions, at); };
    // Then the number also stands for something that took it silently.
    const auto isTakenTwice = [&](std::uint64_t number, Index definition) {
        const auto isUnnamed = [&](Run each) { return !isDefinition(each.end - 1) && !tokens[each.begin].is("..."); };
        const Statement* maker = function.statementAt(definition);
        const Statement* user = function.statementAt(mentions[number].front());
        return std::cmp_less(number, llvm::count_if(function.parameters, isUnnamed)) ||
               (maker && user && user != maker && user->block == maker->block && !tokens[user->opcode].is("phi"));
    };
    std::uint64_t highest = 0;
    for (const Index at : definitions) {
        const std::uint64_t number = numberOf(tokens[at]).value_or(highest);
        if (number < highest && llvm::count_if(mentions[number], isDefinition) == 1 && !isTakenTwice(number, at))
            findings.push_back(renamed(tokens, at, highest, mentions[number]));
        highest = std::max(highest, number);
    }
}

} // namespace

Findings findUntypedAccesses(const Layout& tokens) {
    Findings findings;
    for (const Index at : tokens.all().indices()) {
        const std::optional<Run> type = solePointerType(tokens, at);
        if (!type)
            continue;
        const Index star = type->end - 1;
        const Index pointeeEnd = tokens[star - 4].is("addrspace") && tokens[star - 1].is(")") ? star - 4 : star;
        const std::string pointer = llvm::StringRef(", ptr " + tokens.spelling({pointeeEnd, star}).str()).rtrim().str();
        const bool isSpaced = tokens.offsetOf(star + 1) > tokens.offsetOf(star) + 1;
        findings.push_back(
            finding(Code::OldSyntax, tokens.locationOf(at),
                    sentence("This is {0} as it was written before LLVM 3.7. Today the type comes first, then a comma, "
                             "then the pointer.",
                             tokens[at].text),
                    sentence("Write {0} {1}{2}", tokens[at].text, tokens.spelling({type->begin, pointeeEnd}), pointer),
                    {tokens.replace({pointeeEnd, type->end}, pointer + (isSpaced ? "" : " "))}));
    }
    return findings;
}

Findings findPointerCalls(const Layout& tokens) {
    const bool isOldText =
        llvm::any_of(tokens.all().indices(), [&](Index at) { return solePointerType(tokens, at).has_value(); });
    Findings findings;
    for (const FunctionText& function : tokens.functions) {
        for (const Statement& statement : function.body) {
            const std::optional<Index> callee = tokens.calleeOf(statement);
            if (callee && tokens[*callee - 1].is("*") && tokens[*callee - 2].is(")") &&
                !tokens[*callee - 5].is("addrspace") && !returnsFunctionPointer(tokens, *callee, isOldText))
                findings.push_back(
                    finding(Code::OldSyntax, tokens.locationOf(statement.opcode),
                            "This is a call as it was written before LLVM 3.7. Today it names the type of the "
                            "function, not a pointer to it.",
                            "Remove the *", {tokens.replace(*callee - 1, "")}));
        }
    }
    return findings;
}

Findings findMetadataKeywords(const Layout& tokens) {
    Findings findings;
    for (const Index at : tokens.all().indices()) {
        if (!tokens[at].is("metadata") || tokens[at + 1].kind != Lexeme::Metadata)
            continue;
        const bool isInBody = tokens.functionAt(at) != nullptr;
        const bool wrapsLocal = tokens[at + 2].is("{") && tokens[tokens.after(at + 2) - 2].kind == Lexeme::Local;
        if (isInBody && !wrapsLocal)
            continue;
        if (findings.empty() || findings.back().location.line != tokens[at].line)
            findings.push_back(
                finding(Code::OldSyntax, tokens.locationOf(at), "This is metadata as it was written before LLVM 3.6.",
                        isInBody ? "Remove the braces around the value" : "Remove the word metadata", {}));
        findings.back().repairs.front().changes.push_back(
            isInBody ? tokens.replace({at + 1, tokens.after(at + 2)}, tokens.spelling(tokens.inside(at + 2)).str())
                     : tokens.remove({at, at + 1}));
    }
    return findings;
}

Findings findNumbersOutOfOrder(const Layout& tokens) {
    Findings findings;
    for (const FunctionText& function : tokens.functions)
        findNumbersIn(tokens, function, findings);
    return findings;
}

} // namespace irloom::syntax

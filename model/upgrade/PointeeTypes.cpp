#include "model/core/Names.h"
#include "model/upgrade/Rules.h"

#include <llvm/IR/InlineAsm.h>

// What LLVM once took from a typed pointer, and now wants written out.
namespace irloom::syntax {
namespace {

/// Empty unless the type is a typed pointer.
llvm::StringRef pointeeOf(const Layout& tokens, Run type) {
    if (type.end <= type.begin || !tokens[type.end - 1].is("*"))
        return "";
    return tokens.spelling({type.begin, type.end - (tokens[type.end - 5].is("addrspace") ? 5 : 1)});
}

void addElementType(const Layout& tokens, Run argument, llvm::StringRef version, Findings& findings) {
    const Run type = tokens.firstType(argument);
    const llvm::StringRef pointee = pointeeOf(tokens, type);
    if (pointee.empty() || llvm::any_of(argument.indices(), [&](Index at) { return tokens[at].is("elementtype"); }))
        return;
    const std::string attribute = sentence("elementtype({0})", pointee);
    findings.push_back(finding(Code::OldSyntax, tokens.locationOf(argument.begin),
                               sentence("Since LLVM {0}, this argument must say what it points to.", version),
                               "Add " + attribute, {{tokens.offsetOf(type.end), 0, attribute + " "}}));
}

void findInAssembly(const Layout& tokens, const Statement& call, Index word, Findings& findings) {
    Index open = word;
    while (open < call.end && !tokens[open].is("("))
        ++open;
    const std::vector<Run> arguments = tokens.split(tokens.inside(open));
    std::size_t next = 0;
    for (const llvm::InlineAsm::ConstraintInfo& each :
         llvm::InlineAsm::ParseConstraints(unescape(tokens[open - 1].text.trim('"')))) {
        if (each.isIndirect && next < arguments.size())
            addElementType(tokens, arguments[next], "14", findings);
        next += each.hasArg() ? 1 : 0;
    }
}

} // namespace

Findings findUntypedAttributes(const Layout& tokens) {
    Findings findings;
    std::vector<Index> starts{0}; // Of the part of each open bracket that the token is in
    for (const Index at : tokens.all().indices()) {
        const Token& token = tokens[at];
        if (token.nesting() > 0)
            starts.push_back(at + 1);
        else if (token.nesting() < 0 && starts.size() > 1)
            starts.pop_back();
        else if (token.is(","))
            starts.back() = at + 1;
        if ((!token.is("byval") && !token.is("sret") && !token.is("inalloca")) || tokens[at + 1].is("("))
            continue;
        const llvm::StringRef pointee = pointeeOf(tokens, {starts.back(), tokens.afterType(starts.back())});
        const std::string today = sentence("{0}({1})", token.text, pointee);
        if (!pointee.empty())
            findings.push_back(
                finding(Code::OldSyntax, tokens.locationOf(at),
                        sentence("This is {0} as an older LLVM wrote it. Today it names a type.", token.text),
                        "Write " + today, {tokens.replace(at, today)}));
    }
    return findings;
}

Findings findMissingElementTypes(const Layout& tokens) {
    Findings findings;
    for (const FunctionText& function : tokens.functions) {
        for (const Statement& statement : function.body) {
            const Index callee = tokens.calleeOf(statement).value_or(statement.opcode);
            if (tokens[callee].is("asm"))
                findInAssembly(tokens, statement, callee, findings);
            if (!tokens[callee].text.starts_with("@llvm.experimental.gc.statepoint"))
                continue;
            if (const std::vector<Run> arguments = tokens.split(tokens.inside(callee + 1)); arguments.size() > 2)
                addElementType(tokens, arguments[2], "15", findings);
        }
    }
    return findings;
}

} // namespace irloom::syntax

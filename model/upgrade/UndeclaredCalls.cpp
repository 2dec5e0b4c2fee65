#include "model/catalogue/Library.h"
#include "model/core/Names.h"
#include "model/core/NearNames.h"
#include "model/upgrade/Rules.h"

namespace irloom::syntax {
namespace {

std::optional<std::string> libraryDeclaration(llvm::StringRef name) {
    const std::span<const LibraryFunction> library = libraryFunctions();
    const auto found = std::ranges::find(library, bareName(name), &LibraryFunction::name);
    if (found == library.end())
        return std::nullopt;
    std::vector<llvm::StringRef> parameters(found->parameters.begin(), found->parameters.end());
    if (found->isVariadic)
        parameters.emplace_back("...");
    return sentence("declare {0} {1}({2})", found->result, name, llvm::join(parameters, ", "));
}

std::string declarationFromCall(const Layout& tokens, const Statement& call, Index callee) {
    const Run type = tokens.firstType({call.opcode, call.end});
    for (Index at = type.begin; at < type.end; at = tokens.after(at))
        if (tokens[at].is("(") && tokens.after(at) == type.end && !tokens[at - 1].is("addrspace"))
            return sentence("declare {0} {1}{2}", tokens.spelling({type.begin, at}), tokens[callee].text,
                            tokens.spelling({at, type.end}));
    std::vector<llvm::StringRef> parameters;
    for (const Run argument : tokens.split(tokens.inside(callee + 1)))
        parameters.push_back(tokens.spelling(tokens.firstType(argument)));
    return sentence("declare {0} {1}({2})", tokens.spelling(type), tokens[callee].text, llvm::join(parameters, ", "));
}

} // namespace

Findings findUndeclaredCalls(const Layout& tokens) {
    std::vector<std::string> known;
    llvm::StringSet<> seen;
    for (const llvm::StringRef name : tokens.globals.keys()) {
        known.push_back(name.str());
        seen.insert(bareName(name));
    }
    Findings findings;
    for (const FunctionText& function : tokens.functions) {
        for (const Statement& statement : function.body) {
            const Index callee = tokens.calleeOf(statement).value_or(statement.opcode);
            const llvm::StringRef name = tokens[callee].text;
            // LLVM declares its intrinsics itself.
            if (callee == statement.opcode || tokens[callee].kind != Lexeme::Global || !tokens[callee + 1].is("(") ||
                name.starts_with("@llvm.") || !seen.insert(bareName(name)).second)
                continue;
            const std::optional<std::string> library = libraryDeclaration(name);
            // A slip of the pen is an error, which a declaration would only hide.
            if (!library && !nearNames(name, known).empty())
                continue;
            const std::string line = library.value_or(declarationFromCall(tokens, statement, callee));
            findings.push_back(
                finding(Code::UndeclaredFunction, tokens.locationOf(callee),
                        sentence("{0} is called, but the module neither defines nor declares it.", name), "Add " + line,
                        {{tokens.text().size(), 0, (tokens.newline() + line + tokens.newline()).str()}}));
        }
    }
    return findings;
}

} // namespace irloom::syntax

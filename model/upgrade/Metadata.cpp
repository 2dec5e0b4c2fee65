#include "model/syntax/Rewrite.h"
#include "model/upgrade/Rules.h"

namespace irloom::syntax {
namespace {

bool isNodeNumber(const Token& token) {
    return token.kind == Lexeme::Metadata && token.text.size() > 1 && llvm::isDigit(token.text[1]);
}

/// For each `!N`, the first token after its `=`.
llvm::StringMap<Index> nodesOf(const Layout& tokens) {
    llvm::StringMap<Index> nodes;
    for (const Index at : tokens.all().indices())
        if (isNodeNumber(tokens[at]) && tokens[at + 1].is("="))
            nodes[tokens[at].text] = at + 2;
    return nodes;
}

/// Whether the statement only informs debuggers or optimisers.
bool isAnnotation(const Layout& tokens, const Statement& statement) {
    const llvm::StringRef callee = tokens[tokens.calleeOf(statement).value_or(statement.opcode)].text;
    return callee.starts_with("#dbg") || callee.starts_with("@llvm.dbg.") ||
           callee == "@llvm.experimental.noalias.scope.decl";
}

/// Removes the run with the blanks before it.
TextChange cut(const Layout& tokens, Run run) {
    const std::size_t begin = tokens.text().take_front(tokens.offsetOf(run.begin)).rtrim(" \t").size();
    return {begin, tokens.offsetOf(run.begin) + tokens.spelling(run).size() - begin, ""};
}

/// Removes the attachments and annotations that name a node which passes the test. Neither changes what code does.
std::vector<TextChange> withoutNodes(const Layout& tokens, llvm::function_ref<bool(Index)> isUnusable) {
    std::vector<TextChange> changes;
    for (Index at = 0; tokens[at]; ++at) {
        if (!isNodeNumber(tokens[at]) || !isUnusable(at))
            continue;
        const FunctionText* function = tokens.functionAt(at);
        const Statement* user = function ? function->statementAt(at) : nullptr;
        if (user && isAnnotation(tokens, *user)) {
            changes.push_back(tokens.remove(*user));
            at = user->end - 1;
        } else if (tokens[at - 1].kind == Lexeme::Metadata && !isNodeNumber(tokens[at - 1]) &&
                   !tokens[at + 1].is("=")) {
            changes.push_back(cut(tokens, {at - (tokens[at - 2].is(",") ? 2 : 1), at + 1}));
        }
    }
    return changes;
}

Findings atFirstChange(const Layout& tokens, Code code, std::string message, std::string title,
                       std::vector<TextChange> changes) {
    if (changes.empty())
        return {};
    const Location first = tokens.locationOf(tokens.indexAt(changes.front().offset));
    return {finding(code, first, std::move(message), std::move(title), std::move(changes))};
}

/// The `name: value` parts of all nodes of a kind that have that field.
std::vector<Run> fieldsNamed(const Layout& tokens, llvm::StringRef kind, llvm::StringRef label) {
    std::vector<Run> fields;
    for (const Index at : tokens.all().indices())
        if (tokens[at].is(kind) && tokens[at + 1].is("("))
            for (const Run field : tokens.split(tokens.inside(at + 1)))
                if (tokens[field.begin].is(label))
                    fields.push_back(field);
    return fields;
}

Findings unknownField(const Layout& tokens, Index label) {
    Index open = label;
    while (open > 0 && (!tokens[open].is("(") || tokens.after(open) <= label))
        --open;
    const llvm::StringRef kind = tokens[open - 1].text;
    const llvm::StringRef name = tokens[label].text.drop_back();
    const bool isRenamed = kind == "!DISubprogram" && name == "variables";
    std::vector<TextChange> changes;
    for (const Run field : fieldsNamed(tokens, kind, tokens[label].text)) {
        if (isRenamed)
            changes.push_back(tokens.replace(field.begin, "retainedNodes:"));
        else if (tokens[field.begin - 1].is(","))
            changes.push_back(cut(tokens, {field.begin - 1, field.end}));
        else
            changes.push_back(tokens.remove({field.begin, field.end + (tokens[field.end].is(",") ? 1 : 0)}));
    }
    return atFirstChange(tokens, Code::OldSyntax,
                         sentence("The debug info of LLVM 22 has no field {0} in a {1}.", name, kind),
                         isRenamed ? "Call it retainedNodes" : "Remove the field", std::move(changes));
}

Findings unknownFlag(const Layout& tokens, llvm::StringRef flag) {
    std::vector<TextChange> changes;
    for (const Index at : tokens.all().indices())
        if (tokens[at].is(flag))
            changes.push_back(tokens.replace(at, "0"));
    return atFirstChange(tokens, Code::OldSyntax, sentence("The debug info of LLVM 22 has no flag {0}.", flag),
                         "Write 0 for it", std::move(changes));
}

Findings sharedDefinitions(const Layout& tokens) {
    std::vector<TextChange> changes;
    for (const Index at : tokens.all().indices()) {
        if (!tokens[at - 1].is("=") || (!tokens[at].is("!DICompileUnit") && !tokens[at].is("!DISubprogram")))
            continue;
        if (!tokens.spelling(tokens.inside(at + 1)).contains("isDefinition: false"))
            changes.push_back({tokens.offsetOf(at), 0, "distinct "});
    }
    return atFirstChange(tokens, Code::OldSyntax,
                         "Since LLVM 3.8, the debug info of a unit or a definition is distinct.",
                         "Add the word distinct", std::move(changes));
}

} // namespace

Findings findMissingMetadata(const Layout& tokens) {
    const llvm::StringMap<Index> nodes = nodesOf(tokens);
    return atFirstChange(tokens, Code::TextForm,
                         "This names metadata that the text does not hold, as a function cut from a dump does.",
                         "Remove each mention of missing metadata",
                         withoutNodes(tokens, [&](Index at) { return !nodes.contains(tokens[at].text); }));
}

Findings findOldDebugInfo(const Layout& tokens) {
    const llvm::StringMap<Index> nodes = nodesOf(tokens);
    std::vector<TextChange> changes = withoutNodes(tokens, [&](Index at) {
        const auto node = nodes.find(tokens[at].text);
        return tokens[at - 1].is("!dbg") && node != nodes.end() &&
               llvm::is_contained<llvm::StringRef>({"metadata", "!", "!MDLocation"}, tokens[node->second].text);
    });
    for (const Index at : (changes.empty() ? Run() : tokens.all()).indices()) {
        if (tokens[at].is("!MDLocation"))
            changes.push_back(tokens.replace({at, tokens.after(at + 1)}, "!{}"));
        else if (tokens[at].is("!llvm.dbg.cu"))
            changes.push_back(tokens.remove({at, tokens.after(at + 3)}));
    }
    return atFirstChange(tokens, Code::OldSyntax, "This is debug info from before LLVM 3.7, which no later LLVM reads.",
                         "Remove the debug info", std::move(changes));
}

Findings findUnknownDebugFields(const Layout& tokens, const Diagnostic& parserError) {
    const llvm::StringRef message = parserError.llvmMessage;
    const Index at = tokens.indexAt(Lines(tokens.text()).offsetOf(parserError.location));
    if (message.starts_with("invalid field '") && tokens[at].kind == Lexeme::Label)
        return unknownField(tokens, at);
    if (message.starts_with("invalid") && message.contains("debug info flag") && tokens[at].kind == Lexeme::Word)
        return unknownFlag(tokens, tokens[at].text);
    return message.starts_with("missing 'distinct'") ? sharedDefinitions(tokens) : Findings();
}

} // namespace irloom::syntax

#include "model/upgrade/Rules.h"

namespace irloom::syntax {
namespace {

struct Renaming {
    llvm::StringRef old;
    llvm::StringRef version;
    llvm::StringRef today;
};

constexpr auto renamings = std::to_array<Renaming>({
    {"address_safety", "3.3", "sanitize_address"},
    {"linkonce_odr_auto_hide", "3.4", "linkonce_odr"},
    {"linker_private", "3.5", "private"},
    {"linker_private_weak", "3.5", "private"},
    {"singlethread", "5", "syncscope(\"singlethread\")"},
    {"noduplicates", "13", "nodeduplicate"},
    {"x86_mmx", "20", "<1 x i64>"},
});

Diagnostic outdated(const Layout& tokens, Index at, llvm::StringRef version, std::string title,
                    std::vector<TextChange> changes) {
    return finding(Code::OldSyntax, tokens.locationOf(at),
                   sentence("This is {0} as it was written before LLVM {1}.", tokens[at].text, version),
                   std::move(title), std::move(changes));
}

std::optional<Diagnostic> respelled(const Layout& tokens, Index at) {
    const Token& word = tokens[at];
    const Token& next = tokens[at + 1];
    const auto write = [&](llvm::StringRef version, Index end, const std::string& today) {
        return outdated(tokens, at, version, "Write " + today, {tokens.replace({at, end}, today)});
    };
    if (const auto* found = std::ranges::find(renamings, word.text, &Renaming::old); found != renamings.end())
        return write(found->version, at + 1, found->today.str());
    if (word.is("volatile") && (next.is("load") || next.is("store")))
        return write("3.0", at + 2, next.text.str() + " volatile");
    if (word.is("deplibs") && next.is("="))
        return outdated(tokens, at, "3.3", "Delete it, as LLVM ignored it",
                        {tokens.remove({at, tokens.after(at + 2)})});
    if (word.is("comdat") && next.kind == Lexeme::Comdat && next.line == word.line)
        return write("3.6", at + 2, sentence("comdat({0})", next.text));
    if (word.is("addrspace") && tokens[at + 4].is("unnamed_addr"))
        return write("3.5", at + 5, "unnamed_addr " + tokens.spelling({at, at + 4}).str());
    // It only allowed optimisations, and the address is the same.
    if (word.is("inrange") && next.isTypeWord())
        return outdated(tokens, at, "19", "Remove the word inrange", {tokens.remove({at, at + 1})});
    return std::nullopt;
}

/// The pointer type that an alias is given, directly or by a cast.
Run typeOfAliasee(const Layout& tokens, Index at) {
    if (!tokens[at].is("bitcast"))
        return {at, tokens.afterType(at)};
    const Run inside = tokens.inside(at + 1);
    for (Index each = inside.begin; each < inside.end; each = tokens.after(each))
        if (tokens[each].is("to"))
            return {each + 1, inside.end};
    return {at, at};
}

bool isOrdering(const Token& token) {
    return llvm::is_contained<llvm::StringRef>({"monotonic", "acquire", "release", "acq_rel", "seq_cst"}, token.text);
}

/// Where a landingpad's first clause begins.
Index firstClauseOf(const Layout& tokens, const Statement& pad) {
    Index at = pad.opcode;
    while (at < pad.end && !llvm::is_contained<llvm::StringRef>({"cleanup", "catch", "filter"}, tokens[at].text))
        at = tokens.after(at);
    return at;
}

} // namespace

Findings findRenamedWords(const Layout& tokens) {
    Findings findings;
    for (const Index at : tokens.all().indices())
        if (std::optional<Diagnostic> found = tokens[at].kind == Lexeme::Word ? respelled(tokens, at) : std::nullopt)
            findings.push_back(std::move(*found));
    return findings;
}

Findings findOldAliases(const Layout& tokens) {
    Findings findings;
    for (const Index at : tokens.all().indices()) {
        if (!tokens[at].is("alias"))
            continue;
        const bool hasLinkage = llvm::is_contained<llvm::StringRef>(
            {"private", "internal", "weak", "weak_odr", "linkonce", "linkonce_odr"}, tokens[at + 1].text);
        const Index aliasee = at + (hasLinkage ? 2 : 1);
        const Run type = typeOfAliasee(tokens, aliasee);
        if (!tokens[type.end - 1].is("*") || tokens[type.end].is(","))
            continue;
        const std::string today = sentence("alias {0},", tokens.spelling({type.begin, type.end - 1}));
        std::vector<TextChange> changes{tokens.replace({at, aliasee}, today)};
        if (hasLinkage) {
            Index first = at;
            while (first > 0 && tokens[first - 1].kind == Lexeme::Word)
                --first;
            changes.insert(changes.begin(), {tokens.offsetOf(first), 0, tokens[at + 1].text.str() + " "});
        }
        findings.push_back(outdated(tokens, at, "3.8", "Write " + today, std::move(changes)));
    }
    return findings;
}

Findings findPadPersonalities(const Layout& tokens) {
    Findings findings;
    for (const FunctionText& function : tokens.functions) {
        std::vector<Run> personalities;
        for (const Statement& statement : function.body)
            if (const Index word = tokens.afterType(statement.opcode + 1);
                tokens[statement.opcode].is("landingpad") && tokens[word].is("personality"))
                personalities.push_back({word, firstClauseOf(tokens, statement)});
        if (personalities.empty() ||
            !llvm::all_equal(llvm::map_range(personalities, [&](Run each) { return tokens.spelling(each); })))
            continue;
        std::vector<TextChange> changes{
            {tokens.offsetOf(function.body.front().begin - 1), 0, tokens.spelling(personalities.front()).str() + " "}};
        for (const Run each : personalities)
            changes.push_back(tokens.remove(each));
        findings.push_back(
            outdated(tokens, personalities.front().begin, "3.7", "Move it to the function", std::move(changes)));
    }
    return findings;
}

Findings findOldExchanges(const Layout& tokens) {
    Findings findings;
    for (const FunctionText& function : tokens.functions) {
        for (const Statement& each : function.body) {
            const std::vector<Run> parts = tokens[each.opcode].is("cmpxchg") ? tokens.split(each) : std::vector<Run>();
            // Without a typed pointer, a lone ordering is a mistake and not an old spelling.
            if (parts.size() < 3 || !each.hasResult || !isOrdering(tokens[parts[2].end - 1]) ||
                isOrdering(tokens[parts[2].end - 2]) ||
                !tokens[tokens.firstType({each.opcode, each.end}).end - 1].is("*"))
                continue;
            const Index ordering = parts[2].end - 1;
            const llvm::StringRef success = tokens[ordering].text;
            const llvm::StringRef failure = success == "release"   ? "monotonic"
                                            : success == "acq_rel" ? "acquire"
                                                                   : success;
            const std::string pair = tokens.freshName("pair");
            const std::string value = sentence("{0} = extractvalue {{ {1}, i1 } {2}, 0", tokens[each.begin].text,
                                               tokens.spelling(tokens.firstType(parts[1])), pair);
            findings.push_back(outdated(
                tokens, each.opcode, "3.5", "Add its second ordering, and take the value from its pair",
                {tokens.replace(each.begin, pair), tokens.replace(ordering, sentence("{0} {1}", success, failure)),
                 tokens.lineAfter(each.end - 1, value)}));
        }
    }
    return findings;
}

Findings findShortConstructorLists(const Layout& tokens) {
    Findings findings;
    for (const llvm::StringRef name : {"@llvm.global_ctors", "@llvm.global_dtors"}) {
        const auto list = tokens.globals.find(name);
        if (list == tokens.globals.end())
            continue;
        const Run type = tokens.firstType({list->second + 2, tokens.all().end});
        std::vector<TextChange> changes;
        for (const Index at : Run{type.begin, tokens.after(type.end)}.indices()) {
            const std::vector<Run> fields = tokens[at].is("{") ? tokens.split(tokens.inside(at)) : std::vector<Run>();
            if (fields.size() == 2)
                changes.push_back({tokens.offsetOf(fields[1].begin) + tokens.spelling(fields[1]).size(), 0,
                                   fields[0].end - fields[0].begin == 1 ? ", ptr" : ", ptr null"});
        }
        if (!changes.empty())
            findings.push_back(
                outdated(tokens, list->second, "9", "Give each entry a third field, null", std::move(changes)));
    }
    return findings;
}

} // namespace irloom::syntax

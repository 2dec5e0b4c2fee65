#include "model/exercise/Redaction.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/exercise/Withheld.h"
#include "model/text/Directives.h"
#include "model/text/Items.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace irloom {

namespace {

/// The same for any spelling of a name.
std::string plainName(llvm::StringRef name) {
    name.consume_front("attributes ");
    return name.take_front().str() + bareName(name.substr(1));
}

bool isNumberedNode(llvm::StringRef name) {
    return name.consume_front("!") && !name.empty() && llvm::isDigit(name.front());
}

/// The items of a text, and which names each of them uses.
struct ItemGraph {
    using Names = llvm::StringSet<>;

    std::vector<TextItem> items;
    llvm::StringMap<std::vector<std::string>> uses;

    explicit ItemGraph(llvm::StringRef text) : items(itemise(text).items) {
        for (const TextItem& item : items) {
            std::vector<std::string>& used = uses[plainName(item.key)];
            for (const Token& token : scan(item.text)) {
                if (token.is("comdat"))
                    used.push_back("$" + plainName(item.key).substr(1));
                else if (token.kind >= Lexeme::Local && token.kind <= Lexeme::Hash)
                    used.push_back(plainName(token.text));
            }
        }
    }

    /// `names`, and what they use at any remove.
    Names closure(std::vector<std::string> names) const {
        Names found;
        while (!names.empty()) {
            const std::string name = std::move(names.back());
            names.pop_back();
            if (const auto used = uses.find(name); found.insert(name).second && used != uses.end())
                llvm::append_range(names, used->second);
        }
        return found;
    }

    /// The metadata that holds any of `names`, at any remove.
    Names metadataHolding(std::vector<std::string> names) const {
        ItemGraph reversed("");
        for (const auto& [user, used] : uses) {
            for (const std::string& name : llvm::ArrayRef(used).take_front(user.starts_with("!") ? used.size() : 0))
                reversed.uses[name].push_back(user.str());
        }
        return reversed.closure(std::move(names));
    }
};

/// What stays of a piece of text that goes.
std::string directiveLinesOf(llvm::StringRef piece) {
    std::string lines;
    for (const Token& token : scan(piece)) {
        if (token.kind == Lexeme::Comment && directiveIn(token.text))
            lines += token.text.rtrim('\r').str() + (piece.contains("\r\n") ? "\r\n" : "\n");
    }
    return lines;
}

/// Without the attachments, such as `, !dbg !7`, whose nodes are among `nodes`.
std::string withoutAttachments(llvm::StringRef code, const ItemGraph::Names& nodes) {
    const std::vector<Token> tokens = scan(code);
    std::string kept;
    const char* from = code.begin();
    for (std::size_t at = 2; at < tokens.size(); ++at) {
        if (tokens[at - 1].kind != Lexeme::Metadata || !isNumberedNode(tokens[at].text) ||
            !nodes.contains(tokens[at].text))
            continue;
        const Token& before = tokens[at - (at > 2 && tokens[at - 2].is(",") ? 3 : 2)];
        kept.append(from, std::max(from, before.text.end()));
        from = tokens[at].text.end();
    }
    return kept.append(from, code.end());
}

/// Without the metadata that holds any of `names`, and without debug records.
std::string withoutMetadataOn(const ItemGraph& graph, std::vector<std::string> names) {
    const ItemGraph::Names nodes = graph.metadataHolding(std::move(names));
    std::string text;
    for (const TextItem& item : graph.items) {
        if (item.key.starts_with('!')) {
            text += nodes.contains(plainName(item.key)) ? directiveLinesOf(item.text) : item.text;
            continue;
        }
        for (std::size_t index = 0; index < item.partCount(); ++index) {
            const llvm::StringRef piece = item.slice(index == 0 ? 0 : item.part(index - 1).end, item.part(index).end);
            text += item.part(index).kind == TextPart::Kind::Record ? directiveLinesOf(piece)
                                                                    : withoutAttachments(piece, nodes);
        }
    }
    return text;
}

bool namesAny(llvm::StringRef line, llvm::ArrayRef<std::string> globals) {
    return llvm::any_of(globals, [&](const std::string& name) { return mentionsName(line, name); });
}

/// As in `; ; irloom: hidden expect`.
std::optional<llvm::StringRef> commentedOutDirectiveIn(llvm::StringRef comment) {
    const std::size_t last = comment.rfind(';', comment.find_if(llvm::isAlpha));
    return directiveIn(comment.substr(last));
}

bool isSecretDirective(llvm::StringRef directive, llvm::ArrayRef<std::string> globals) {
    if (const std::optional<Goal> goal = Goal::parse(directive))
        return goal->isHidden || goal->as<Refinement>() ||
               llvm::is_contained(llvm::map_range(globals, plainName), plainName(goal->subject()));
    return !llvm::is_contained({"title", "task", "link", "solve"}, splitDirective(directive).first) &&
           namesAny(directive, globals);
}

} // namespace

std::string withoutDebugInfo(llvm::StringRef text) {
    const ItemGraph graph(text);
    std::vector<std::string> kinds;
    for (const auto& [user, used] : graph.uses)
        llvm::append_range(kinds,
                           llvm::make_filter_range(used, [](llvm::StringRef name) { return name.starts_with("!DI"); }));
    return withoutMetadataOn(graph, std::move(kinds));
}

llvm::Expected<std::string> withoutGlobals(llvm::StringRef text, llvm::ArrayRef<std::string> globals,
                                           llvm::StringRef spared) {
    const auto gone = llvm::to_vector_of<std::string, 0>(llvm::map_range(globals, plainName));
    const ItemGraph graph(withoutMetadataOn(ItemGraph(text), {gone.begin(), gone.end()}));
    const ItemGraph::Names theirs = graph.closure({gone.begin(), gone.end()});
    std::vector<std::string> roots;
    for (const TextItem& item : graph.items) {
        const std::string name = plainName(item.key);
        // A use-list order or a summary describes the module as it was.
        if (llvm::is_contained(gone, name) || isNumberedNode(name) || item.key.starts_with("uselistorder") ||
            item.key == "^")
            continue;
        for (const std::string& used : graph.uses.at(name)) {
            if (llvm::is_contained(gone, used))
                return refuse("{0} uses {1}, which the copy leaves out. Tick {0}, or hide the goals that need it.",
                              item.key, used);
        }
        if (name.starts_with('@') || !theirs.contains(name) ||
            (name.starts_with('%') && mentionsName(spared, item.key)))
            roots.push_back(name);
    }
    const ItemGraph::Names kept = graph.closure(std::move(roots));
    std::string rest;
    for (const TextItem& item : graph.items)
        rest += kept.contains(plainName(item.key)) ? item.text : directiveLinesOf(item.text);
    return rest;
}

std::string withoutSecretLines(llvm::StringRef text, llvm::ArrayRef<std::string> globals) {
    const std::vector<Token> tokens = scan(text);
    const auto isProse = [&](std::size_t at) {
        return tokens[at].kind == Lexeme::Comment && !directiveIn(tokens[at].text);
    };
    const auto isNextLine = [&](std::size_t at) {
        return at < tokens.size() && tokens[at].line == tokens[at - 1].line + 1;
    };
    std::string kept;
    const char* from = text.begin();
    for (std::size_t first = 0, end = 1; first < tokens.size(); first = end++) {
        if (!isProse(first))
            continue;
        const bool hasOwnLines = first == 0 || tokens[first - 1].line < tokens[first].line;
        while (hasOwnLines && isNextLine(end) && isProse(end))
            ++end;
        const llvm::StringRef paragraph =
            llvm::StringRef(tokens[first].text.begin(), tokens[end - 1].text.end() - tokens[first].text.begin())
                .rtrim('\r');
        const auto below = hasOwnLines && isNextLine(end) ? directiveIn(tokens[end].text) : std::nullopt;
        const auto hidesSecret = [&](const Token& comment) {
            const auto directive = commentedOutDirectiveIn(comment.text);
            return directive && isSecretDirective(*directive, globals);
        };
        if (!namesAny(paragraph, globals) && !(below && isSecretDirective(*below, globals)) &&
            llvm::none_of(llvm::ArrayRef(tokens).slice(first, end - first), hidesSecret))
            continue;
        kept += llvm::StringRef(from, paragraph.begin() - from).rtrim(" \t");
        llvm::StringRef rest = text.substr(paragraph.end() - text.begin());
        if (hasOwnLines)
            rest = rest.split('\n').second;
        from = text.end() - rest.size();
    }
    return withDirectivesChanged(kept.append(from, text.end()), [&](llvm::StringRef directive) {
        return isSecretDirective(directive, globals) ? std::nullopt : std::optional(directive.str());
    });
}

} // namespace irloom

#include "codegen/worker/diff/Definitions.h"

#include "codegen/worker/diff/StandardOrder.h"
#include "model/core/Names.h"
#include "model/text/PrintedFunction.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/TypeFinder.h>

namespace irloom {

namespace {

using Kind = Definition::Kind;

/// LLVM prints no such byte.
constexpr char gap = '\1';

bool isNumber(llvm::StringRef token, char sigil) {
    return token.size() > 1 && token.front() == sigil && llvm::all_of(token.drop_front(), llvm::isDigit);
}

/// Without the `.1` by which LLVM keeps names apart.
llvm::StringRef stemOf(llvm::StringRef name) {
    const llvm::StringRef letters = name.rtrim("0123456789");
    return letters.size() < name.size() && letters.ends_with(".") ? letters.drop_back() : name;
}

/// Gives each struct a name that a value does not have, and returns the former stem for each new spelling.
llvm::StringMap<std::string> renameStructs(const llvm::Module& module) {
    llvm::TypeFinder structs;
    structs.run(module, /*onlyNamed=*/false);
    llvm::StringMap<std::string> stems;
    for (llvm::StructType* type : structs) {
        if (type->isLiteral())
            continue;
        const std::string stem = stemOf(type->getName()).str();
        type->setName("irloom.diff.type." + std::to_string(stems.size()));
        stems[spell('%', type->getName())] = stem;
    }
    return stems;
}

class DefinitionReader {
public:
    explicit DefinitionReader(Snapshot& snapshot) : m_snapshot(snapshot), m_stems(renameStructs(snapshot.module())) {
        llvm::raw_string_ostream(m_printed) << snapshot.module();
    }

    std::vector<Definition> read() {
        for (llvm::StringRef rest = m_printed; !rest.empty();)
            cutItem(rest);
        for (auto [definition, lines] : llvm::zip_equal(m_definitions, m_lines)) {
            for (const llvm::StringRef line : lines)
                addLine(line, definition);
        }
        return std::move(m_definitions);
    }

private:
    void cutItem(llvm::StringRef& rest) {
        const llvm::StringRef line = takeLine(rest);
        if (line.empty() || line.starts_with(";") || line.starts_with("source_filename"))
            return;
        if (line.starts_with("attributes ")) {
            const auto [name, group] = line.split(' ').second.split(" = ");
            m_groups[name] = group;
        } else if (line.starts_with("target datalayout")) {
            if (m_snapshot.annotations().statesLayout)
                add({.name = "the data layout"}, line);
        } else if (line.starts_with("target triple")) {
            add({.name = "the target"}, line);
        } else if (line.starts_with("module asm")) {
            add({.name = "the module's assembly"}, line);
        } else {
            cutNamedItem(line, rest);
        }
    }

    void cutNamedItem(llvm::StringRef line, llvm::StringRef& rest) {
        const bool hasBody = line.starts_with("define ");
        const bool isFunction = hasBody || line.starts_with("declare ");
        const auto [name, value] = headOf(line, isFunction);
        Definition definition{.name = name.str(), .hasBody = hasBody};
        if (isNumber(name, '!') || name.starts_with("%")) {
            definition.kind = Kind::Part;
            definition.text = m_stems.lookup(name);
        } else if (isNumber(name, '@') || (name.starts_with("@") && value.starts_with(" = private "))) {
            definition.kind = Kind::Numbered;
            definition.text = "@" + (isNumber(name, '@') ? "" : stemOf(bareName(name)).str());
        }
        add(std::move(definition), isFunction ? line : value);
        while (hasBody && !rest.empty() && m_lines.back().back() != "}")
            m_lines.back().push_back(takeLine(rest));
    }

    /// The name that a line defines, and what follows it.
    static std::pair<llvm::StringRef, llvm::StringRef> headOf(llvm::StringRef line, bool isFunction) {
        if (isFunction) {
            for (const Token& token : scan(line)) {
                if (token.text.starts_with("@"))
                    return {token.text, {}};
            }
        }
        const std::size_t end = line.find(" = ", line.substr(1).starts_with("\"") ? line.find('"', 2) : 0);
        return {line.take_front(end), line.substr(end)};
    }

    /// Lines under one name make one definition.
    void add(Definition definition, llvm::StringRef line) {
        const auto [entry, isNew] = m_indices.try_emplace(definition.name, m_definitions.size());
        if (isNew) {
            m_definitions.push_back(std::move(definition));
            m_lines.emplace_back();
        }
        m_lines[entry->second].push_back(line);
    }

    /// Attachments come last and by name: LLVM orders those of unknown kinds as it first met them.
    void addLine(llvm::StringRef line, Definition& definition) const {
        llvm::SmallVector<llvm::StringRef, 32> words;
        llvm::SmallVector<std::pair<llvm::StringRef, llvm::StringRef>> attachments;
        for (const Token& token : scan(line)) {
            if (isNumber(token.text, '!') && !words.empty() && words.back().starts_with("!")) {
                attachments.emplace_back(words.pop_back_val(), token.text);
                if (!words.empty() && words.back() == ",")
                    words.pop_back();
            } else if (token.kind != Lexeme::Comment) {
                words.push_back(token.text);
            }
        }
        sortStably(attachments, [](const auto& attachment) { return attachment.first; });
        for (const auto& [kind, node] : attachments)
            words.append({kind, node});
        for (const llvm::StringRef word : words)
            addWord(word, definition);
        definition.text += '\n';
    }

    void addWord(llvm::StringRef word, Definition& definition) const {
        definition.text += ' ';
        if (isNumber(word, '#') && m_groups.contains(word))
            return addLine(m_groups.lookup(word), definition);
        const auto mentioned = word.find_first_of("@%!") == 0 ? m_indices.find(word) : m_indices.end();
        if (mentioned == m_indices.end() || m_definitions[mentioned->second].kind == Kind::Named) {
            definition.text += word;
        } else {
            definition.text += gap;
            definition.mentions.push_back(mentioned->second);
        }
    }

    Snapshot& m_snapshot;
    llvm::StringMap<std::string> m_stems;
    std::string m_printed;
    llvm::StringMap<llvm::StringRef> m_groups;
    llvm::StringMap<std::size_t> m_indices;
    std::vector<Definition> m_definitions;
    /// Of each definition.
    std::vector<llvm::SmallVector<llvm::StringRef, 1>> m_lines;
};

} // namespace

std::vector<Definition> definitionsOf(Snapshot& snapshot) {
    putInStandardOrder(snapshot.module());
    return DefinitionReader(snapshot).read();
}

} // namespace irloom

#include "tests/model/random/TextProperties.h"

#include "model/core/Names.h"
#include "model/core/Numbering.h"
#include "model/text/Directives.h"
#include "model/text/Scanner.h"
#include "model/text/Spelling.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <QRegularExpression>

#include <rapidcheck.h>

namespace irloom {
namespace {

/// The parser declares intrinsics by itself, at the end and only if they are called, and gives them their attributes.
std::vector<const llvm::GlobalValue*> globalsOf(const Snapshot& snapshot) {
    std::vector<const llvm::GlobalValue*> globals;
    for (const llvm::GlobalValue& global : snapshot.module().global_values()) {
        if (!global.isDeclaration() || !global.getName().starts_with("llvm."))
            globals.push_back(&global);
    }
    return globals;
}

/// With each `#N` as its attributes, and each `!N` by the order in which they first appear.
std::string meaningOf(const Snapshot& snapshot, const llvm::GlobalValue& global,
                      std::vector<const llvm::MDNode*>& nodes) {
    std::string meaning;
    const auto append = [&](const std::string& text) {
        for (const Token& token : scan(text)) {
            unsigned number = 0;
            const bool isNumbered = !token.text.drop_front().getAsInteger(10, number);
            if (token.kind == Lexeme::Hash && isNumbered) {
                meaning += snapshot.numbering().attributeGroup(number).getAsString() + ' ';
            } else if (token.kind == Lexeme::Metadata && isNumbered) {
                const llvm::MDNode* node = snapshot.numbering().node(number);
                if (!llvm::is_contained(nodes, node))
                    nodes.push_back(node);
                meaning += '!' + std::to_string(llvm::find(nodes, node) - nodes.begin()) + ' ';
            } else if (token.kind != Lexeme::Comment) {
                meaning += token.text.str() + (token.kind == Lexeme::Label ? '\n' : ' ');
            }
        }
    };
    std::size_t known = nodes.size();
    // Attachments print in the order in which their context first heard of their kinds.
    static const QRegularExpression mark(R"((, !irloom\.\w+ !\{\})(.+))");
    append(QString::fromStdString(spellGlobal(snapshot, global)).replace(mark, "\\2\\1").toStdString());
    for (; known < nodes.size(); ++known)
        append(spellNode(snapshot, *nodes[known]));
    return meaning;
}

} // namespace

void expectSameModule(const Snapshot& edited, const Snapshot& reread) {
    // Or else what is newer than the slots would print in another form.
    edited.numbering().forgetSlots();
    const std::vector<const llvm::GlobalValue*> globals = globalsOf(edited);
    RC_ASSERT(globals.size() == globalsOf(reread).size());
    std::vector<const llvm::MDNode*> editedNodes;
    std::vector<const llvm::MDNode*> rereadNodes;
    for (const auto& [ours, theirs] : llvm::zip_equal(globals, globalsOf(reread))) {
        const auto item = reread.text().itemOf(reread.idOf(theirs));
        if (!item)
            RC_FAIL(nameOf(*theirs) + " has no item in\n" + reread.text().whole());
        if (reread.text().items()[*item].isIrregular)
            continue;
        RC_ASSERT(meaningOf(edited, *ours, editedNodes) == meaningOf(reread, *theirs, rereadNodes));
        RC_ASSERT(edited.text().locationOf(edited.idOf(ours)).line ==
                  reread.text().locationOf(reread.idOf(theirs)).line);
        if (const auto* function = llvm::dyn_cast<llvm::Function>(ours)) {
            for (const auto& [one, other] : llvm::zip_equal(llvm::instructions(*function),
                                                            llvm::instructions(llvm::cast<llvm::Function>(*theirs)))) {
                const Location place = edited.text().locationOf(edited.idOf(&one));
                RC_ASSERT(place.line == reread.text().locationOf(reread.idOf(&other)).line);
                RC_ASSERT(place.column == reread.text().locationOf(reread.idOf(&other)).column);
                RC_ASSERT(edited.annotations().commentsOn(edited.idOf(&one)).all() ==
                          reread.annotations().commentsOn(reread.idOf(&other)).all());
            }
        }
    }
    RC_ASSERT(edited.module().getTargetTriple().str() == reread.module().getTargetTriple().str());
    RC_ASSERT(edited.module().getDataLayoutStr() == reread.module().getDataLayoutStr());
    RC_ASSERT(edited.annotations().structs.size() == reread.annotations().structs.size());
    const std::vector<std::string> written = directivesOf(reread);
    RC_ASSERT(llvm::all_of(
        written, [ours = directivesOf(edited)](const std::string& each) { return llvm::is_contained(ours, each); }));
}

std::string spliced(std::string text, const std::vector<Splice>& splices) {
    for (const Splice& splice : splices) {
        std::size_t start = 0;
        for (unsigned line = 1; line < splice.firstLine; ++line)
            start = text.find('\n', start) + 1;
        if (text.compare(start, splice.removed.size(), splice.removed) != 0)
            return "A splice removes what is not there: " + splice.removed;
        text.replace(start, splice.removed.size(), splice.added);
    }
    return text;
}

ItemsAsTheyWere::ItemsAsTheyWere(const Snapshot& snapshot)
    : m_items(itemsOf(snapshot)), m_structs(snapshot.annotations().structs) {
    for (const llvm::StructType* type : m_structs)
        m_structNames.push_back(type->getName().str());
}

std::map<std::string, ItemsAsTheyWere::Written> ItemsAsTheyWere::itemsOf(const Snapshot& snapshot) {
    std::map<std::string, Written> items;
    for (const TextItem& item : snapshot.text().items()) {
        Written written{withoutDirectives(item.slice(item.head.code, item.part(item.body.size()).codeEnd))};
        unsigned number = 0;
        if (const llvm::GlobalValue* global = snapshot.find(item.owner())) {
            const std::string spelled = spellGlobal(snapshot, *global);
            for (const Token& token : scan(spelled))
                written.meaning += token.kind == Lexeme::Comment ? "" : token.text.str() + ' ';
            for (std::size_t part = 0; part < item.partCount(); ++part) {
                const ValueId id = item.part(part).id;
                written.meaning +=
                    id ? std::to_string(id.number()) + llvm::join(snapshot.annotations().commentsOn(id).all(), "") : "";
            }
        } else if (item.key.starts_with('!') && !llvm::StringRef(item.key).drop_front().getAsInteger(10, number)) {
            written.meaning = spellNode(snapshot, *snapshot.numbering().node(number));
        } else if (item.type) {
            for (const llvm::Type* part : item.type->subtypes())
                written.meaning += nameOf(*part);
        } else if (item.key.starts_with("target")) {
            written.meaning = snapshot.module().getTargetTriple().str() + snapshot.module().getDataLayoutStr();
        }
        if (!item.key.empty())
            items.try_emplace(item.key, written);
    }
    return items;
}

void ItemsAsTheyWere::expectUntouchedToKeepTheirBytes(const Snapshot& snapshot) const {
    // The text can name a struct where the module does not, as in `%S*`. Use-list orders go with any change.
    const bool renamesStruct = !std::ranges::equal(m_structs, m_structNames, {},
                                                   [](const llvm::StructType* type) { return type->getName().str(); });
    const std::map<std::string, Written> items = itemsOf(snapshot);
    // The old form of an intrinsic cannot stay beside a call in the new one.
    const bool modernisesIntrinsic = llvm::any_of(m_items, [&items](const auto& was) {
        const auto now = items.find(was.first);
        return was.first.starts_with("@llvm.") && now != items.end() && now->second.code != was.second.code;
    });
    for (const auto& [key, now] : items) {
        const auto was = m_items.find(key);
        if (was != m_items.end() && was->second.meaning == now.meaning && !renamesStruct &&
            !llvm::StringRef(was->second.code).contains("uselistorder") &&
            !(modernisesIntrinsic && llvm::StringRef(was->second.code).contains("@llvm.")))
            RC_ASSERT(now.code == was->second.code);
    }
}

} // namespace irloom

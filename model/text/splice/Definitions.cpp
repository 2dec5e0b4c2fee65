#include "model/text/splice/Definitions.h"

#include "model/core/Names.h"
#include "model/core/Numbering.h"
#include "model/text/Scanner.h"
#include "model/text/splice/Mentions.h"
#include "model/text/splice/PrintedItem.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Comdat.h>
#include <llvm/IR/GlobalValue.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace irloom {
namespace {

/// Visits each `!N` and `#N` that irloom has given out. One in a comment or a string does no harm.
void forEachNewNumber(llvm::StringRef text, const Numbering& numbering,
                      llvm::function_ref<void(char, unsigned)> visit) {
    const auto isSigil = [](char byte) { return byte == '!' || byte == '#'; };
    while (!(text = text.drop_front(llvm::find_if(text, isSigil) - text.begin())).empty()) {
        const char sigil = text.front();
        text = text.drop_front();
        if (unsigned number = 0; !text.empty() && llvm::isDigit(text.front()) && !text.consumeInteger(10, number) &&
                                 numbering.isNew(sigil, number))
            visit(sigil, number);
    }
}

bool holds(const llvm::Type* whole, const llvm::Type* part) {
    return whole == part ||
           llvm::any_of(whole->subtypes(), [part](const llvm::Type* each) { return holds(each, part); });
}

/// It errs on the side of saying so.
bool needsSizeOf(const llvm::GlobalValue& global, const llvm::Type* type) {
    const auto needs = [type](const llvm::Value& value) {
        const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&value);
        const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&value);
        return holds(step ? step->getSourceElementType() : slot ? slot->getAllocatedType() : value.getType(), type);
    };
    const auto usesIt = [&](const llvm::User& user) {
        return needs(user) || llvm::any_of(llvm::make_pointee_range(user.operand_values()), needs);
    };
    const auto* function = llvm::dyn_cast<llvm::Function>(&global);
    return function ? holds(function->getFunctionType(), type) || llvm::any_of(llvm::instructions(*function), usesIt)
                    : usesIt(global);
}

std::string groupKey(unsigned number) {
    return "attributes #" + std::to_string(number);
}

} // namespace

void Definitions::want(const std::string& key) {
    if (m_seen.insert(key).second)
        m_wanted.push_back(key);
}

void Definitions::noteChange(llvm::StringRef before, llvm::StringRef after) {
    const Numbering& numbering = m_writer.snapshot().numbering();
    forEachNewNumber(after, numbering, [&](char sigil, unsigned number) {
        if (sigil == '#' ? numbering.attributeGroup(number).hasAttributes() : numbering.node(number) != nullptr)
            want(sigil == '#' ? groupKey(number) : "!" + std::to_string(number));
    });
    forEachNewNumber(before, numbering, [this](char sigil, unsigned number) {
        if (sigil == '#')
            m_abandoned.insert(groupKey(number));
    });
}

void Definitions::noteComdatOf(const llvm::GlobalValue& global) {
    if (const llvm::Comdat* comdat = global.getComdat())
        want(spell('$', comdat->getName()));
}

void Definitions::complete() {
    llvm::StringSet<> written;
    for (const TextItem& item : m_wanted.empty() ? llvm::ArrayRef<TextItem>() : llvm::ArrayRef(m_writer.items())) {
        unsigned number = 0;
        const bool isOldNode =
            item.key.starts_with('!') && (llvm::StringRef(item.key).drop_front().getAsInteger(10, number) ||
                                          !m_writer.snapshot().numbering().isNew('!', number));
        if (!item.key.starts_with('@') && !isOldNode)
            written.insert(item.key);
    }
    // The list grows, since a node may mention others.
    for (std::size_t index = 0; index < m_wanted.size(); ++index) { // NOLINT(modernize-loop-convert)
        if (written.contains(m_wanted[index]))
            continue;
        const std::string code = printItem(m_writer.snapshot(), m_wanted[index], nullptr)->statements.front().code;
        m_writer.insert(m_writer.placeFor(code), code + m_writer.text().habits().lineEnd, nullptr);
        noteChange("", code);
    }
    for (const std::string& key : m_abandoned) {
        const auto uses = [&key](const TextItem& item) {
            return item.owner() && mayMention(item, '#', llvm::StringRef(key).split('#').second);
        };
        if (const auto index = m_writer.text().itemWithKey(key);
            index && !m_seen.contains(key) && llvm::none_of(m_writer.items(), uses))
            m_writer.remove(*index, "");
    }
}

void Definitions::hoistStructsFor(llvm::ArrayRef<GlobalId> changed) const {
    const std::vector<TextItem>& items = m_writer.items();
    if (changed.empty() || !m_writer.text().habits().hasLateTypes)
        return;
    std::vector<std::size_t> types;
    for (const auto [index, item] : llvm::enumerate(items)) {
        if (item.type)
            types.push_back(index);
    }
    std::size_t first = items.size();
    for (const GlobalId id : changed) {
        const std::size_t index = *m_writer.text().itemOf(id);
        if (llvm::any_of(types, [&](std::size_t type) {
                return type > index && needsSizeOf(*m_writer.snapshot().find(id), items[type].type);
            }))
            first = std::min(first, index);
    }
    // One struct may hold others, so all move.
    for (std::size_t other = first + 1; other < items.size(); ++other) {
        if (!items[other].type)
            continue;
        const TextItem late = items[other];
        m_writer.replace(other, "", nullptr);
        m_writer.insert(first++, llvm::StringRef(late.text).trim().str() + m_writer.text().habits().lineEnd, nullptr,
                        late.type);
    }
}

} // namespace irloom

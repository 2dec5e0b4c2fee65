#include "model/text/Spelling.h"

#include "model/core/Names.h"
#include "model/core/Numbering.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <deque>

namespace irloom {
namespace {

constexpr llvm::StringLiteral typeMarker = "irloom.type.";

/// While it lives, numbered structs have names, so that every `%N` that is printed is a local.
class MarkedStructs {
public:
    explicit MarkedStructs(const Numbering& numbering) : m_numbering(numbering) {
        for (const auto& [number, type] : numbering.unnamedStructs)
            type->setName(typeMarker.str() + std::to_string(number));
    }
    MarkedStructs(const MarkedStructs&) = delete;
    MarkedStructs& operator=(const MarkedStructs&) = delete;
    ~MarkedStructs() {
        for (const auto& [number, type] : m_numbering.unnamedStructs)
            type->setName("");
    }

private:
    const Numbering& m_numbering;
};

std::vector<unsigned> numbersBySlot(const llvm::Function& function) {
    const LocalNames names(function);
    std::vector<unsigned> numbers;
    for (const llvm::Value* local : unnamedLocalsOf(function))
        numbers.push_back(names.numberOf(*local));
    return numbers;
}

/// Goes through printed text once, and replaces each of the printer's numbers.
class Respeller {
public:
    explicit Respeller(const Snapshot& snapshot)
        : m_snapshot(snapshot), m_numbering(snapshot.numbering()), m_marks(m_numbering) {
        m_numbering.tracker();
    }

    /// The text to come is of this global.
    void enter(const llvm::GlobalValue& global) {
        const auto expectGroup = [this](llvm::AttributeSet attributes) {
            if (attributes.hasAttributes())
                m_groups.push_back(attributes);
        };
        if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
            expectGroup(variable->getAttributes());
        const auto* function = llvm::dyn_cast<llvm::Function>(&global);
        if (!function)
            return;
        m_locals = numbersBySlot(*function);
        expectGroup(function->getAttributes().getFnAttrs());
        for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
            if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
                expectGroup(call->getAttributes().getFnAttrs());
        }
    }

    std::string respell(llvm::StringRef printed) {
        m_rest = printed;
        m_result.reserve(printed.size() + 16);
        while (!m_rest.empty()) {
            copy(m_rest.find_if([](char each) {
                return each == '%' || each == '\n' || each == '@' || each == '!' || each == '#' || each == '<' ||
                       each == '"';
            }));
            if (!m_rest.empty())
                respellAtSigil();
        }
        return std::move(m_result);
    }

    /// The empty node, which marks unfinished work, is short enough to stand in its place.
    std::string nameOfNode(const llvm::MDNode& node) {
        const bool isEmpty = llvm::isa<llvm::MDTuple>(node) && node.getNumOperands() == 0 && !node.isDistinct();
        return isEmpty && !m_numbering.hasNumber(node) ? "!{}" : "!" + std::to_string(m_numbering.numberOf(node));
    }

private:
    void copy(std::size_t count) { m_result += std::exchange(m_rest, m_rest.substr(count)).take_front(count); }

    void respellAtSigil() {
        const char sigil = m_rest.front();
        if (sigil == '"')
            return copy(std::min(m_rest.find('"', 1), m_rest.size()) + 1);
        // Metadata that is newer than the tracker prints as its address.
        if (std::uintptr_t address = 0; m_rest.consume_front("<0x") && !m_rest.consumeInteger(16, address)) {
            m_rest.consume_front(">");
            m_result += nameOfNode(*std::bit_cast<const llvm::MDNode*>(address));
            return;
        }
        copy(1);
        if (sigil == '<' || (sigil == '%' && m_rest.consume_front(typeMarker)))
            return;
        if (sigil == '#')
            return respellGroup();
        if (sigil == '@' && llvm::StringRef(m_result).ends_with("blockaddress(@"))
            return respellBlockAddress();
        const llvm::StringRef digits = m_rest.take_while(llvm::isDigit);
        if (unsigned slot = 0; !digits.empty() && !m_rest.consumeInteger(10, slot))
            respellSlot(sigil, slot);
    }

    void respellSlot(char sigil, unsigned slot) {
        if (sigil == '%' || sigil == '\n') {
            m_result += std::to_string(slot < m_locals.size() ? m_locals[slot] : slot);
            return;
        }
        m_result.pop_back();
        m_result += sigil == '@' ? nameOf(*m_numbering.globalInSlot(slot)) : nameOfNode(*m_numbering.nodeInSlot(slot));
    }

    /// A group that is newer than the tracker prints as `#-1`.
    void respellGroup() {
        if (int slot = 0; !m_groups.empty() && !m_rest.starts_with("dbg_") && !m_rest.consumeInteger(10, slot)) {
            m_result += std::to_string(m_numbering.numberOf(m_groups.front()));
            m_groups.pop_front();
        }
    }

    /// Its block is numbered in its own function.
    void respellBlockAddress() {
        const llvm::GlobalValue* host = nullptr;
        if (unsigned slot = 0; llvm::isDigit(m_rest.front()) && !m_rest.consumeInteger(10, slot)) {
            host = m_numbering.globalInSlot(slot);
            respellSlot('@', slot);
        } else {
            const std::size_t length = m_rest.starts_with("\"") ? m_rest.find('"', 1) + 1 : m_rest.find(',');
            host = m_snapshot.module().getNamedValue(bareName(m_rest.take_front(length)));
            copy(length);
        }
        copy(m_rest.starts_with(", %") ? 3 : 0);
        if (unsigned slot = 0; llvm::isDigit(m_rest.front()) && !m_rest.consumeInteger(10, slot))
            m_result += std::to_string(numbersBySlot(*llvm::cast<llvm::Function>(host)).at(slot));
    }

    const Snapshot& m_snapshot;
    Numbering& m_numbering;
    MarkedStructs m_marks;
    std::vector<unsigned> m_locals;
    /// In the order in which they are printed.
    std::deque<llvm::AttributeSet> m_groups;
    llvm::StringRef m_rest;
    std::string m_result;
};

std::string printed(llvm::function_ref<void(llvm::raw_ostream&)> print) {
    std::string text;
    llvm::raw_string_ostream out(text);
    // The default size is too large for the quick path of malloc.
    out.SetBufferSize(1000);
    print(out);
    out.flush();
    return text;
}

} // namespace

std::string printAlone(const llvm::GlobalValue& global, llvm::ModuleSlotTracker& slots, llvm::Module* emptyModule) {
    auto& moved = const_cast<llvm::GlobalValue&>(global);
    llvm::Module& home = *moved.getParent();
    const auto print = [&] { return printed([&](llvm::raw_ostream& out) { global.print(out, slots); }); };
    if (!emptyModule)
        return print();
    if (auto* function = llvm::dyn_cast<llvm::Function>(&moved)) {
        const auto next = std::next(function->getIterator());
        function->removeFromParent();
        emptyModule->getFunctionList().push_back(function);
        std::string text = print();
        function->removeFromParent();
        home.getFunctionList().insert(next, function);
        return text;
    }
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&moved);
    if (!variable)
        return print();
    const auto next = std::next(variable->getIterator());
    variable->removeFromParent();
    emptyModule->insertGlobalVariable(variable);
    std::string text = print();
    variable->removeFromParent();
    home.insertGlobalVariable(next, variable);
    return text;
}

std::string spellGlobal(const Snapshot& snapshot, const llvm::GlobalValue& global) {
    Respeller respeller(snapshot);
    respeller.enter(global);
    return respeller.respell(printAlone(global, snapshot.numbering().tracker(), &snapshot.numbering().emptyModule()));
}

std::string spellOperand(const Snapshot& snapshot, const llvm::Value& operand) {
    Respeller respeller(snapshot);
    return respeller.respell(
        printed([&](llvm::raw_ostream& out) { operand.printAsOperand(out, false, snapshot.numbering().tracker()); }));
}

std::string spellType(const Snapshot& snapshot, const llvm::Type& type, bool isAlias) {
    Respeller respeller(snapshot);
    const std::string text =
        respeller.respell(printed([&](llvm::raw_ostream& out) { type.print(out, false, isAlias); }));
    return isAlias ? "type " + text
                   : text.substr(text.find(" = type ",
                                           nameOf(type).size() -
                                               (type.getStructName().starts_with(typeMarker) ? typeMarker.size() : 0)) +
                                 3);
}

std::string spellNode(const Snapshot& snapshot, const llvm::MDNode& node) {
    Respeller respeller(snapshot);
    const std::string text =
        printed([&](llvm::raw_ostream& out) { node.print(out, snapshot.numbering().tracker(), &snapshot.module()); });
    // An expression prints with no name before it.
    const std::size_t equals = llvm::isa<llvm::DIExpression>(node) ? std::string::npos : text.find(" = ");
    return respeller.respell(equals == std::string::npos ? text : text.substr(equals + 3));
}

std::string spellNamedNode(const Snapshot& snapshot, const llvm::NamedMDNode& list) {
    const auto numberOf = [&](const llvm::MDNode* node) {
        return "!" + std::to_string(snapshot.numbering().numberOf(*node));
    };
    std::vector<std::string> numbers;
    llvm::append_range(numbers, llvm::map_range(list.operands(), numberOf));
    return "!{" + llvm::join(numbers, ", ") + "}";
}

} // namespace irloom

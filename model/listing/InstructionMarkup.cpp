#include "model/listing/InstructionMarkup.h"

#include "model/catalogue/Recipe.h"
#include "model/core/Marks.h"
#include "model/text/Spelling.h"

namespace irloom {

namespace {

class InstructionMarker {
public:
    InstructionMarker(const Snapshot& snapshot, const LocalNames& names, const llvm::Instruction& instruction,
                      llvm::StringRef printed)
        : m_snapshot(snapshot), m_names(names), m_instruction(instruction), m_tokens(markUp(printed)) {
        int depth = 0;
        for (const MarkedToken& marked : m_tokens) {
            m_depths.push_back(depth);
            depth += marked.token.nesting();
        }
    }

    std::vector<MarkedToken> mark() && {
        markNames();
        markOperands();
        markSuccessors();
        hideMarks();
        return std::move(m_tokens);
    }

private:
    Token at(std::size_t index) const { return index < m_tokens.size() ? m_tokens[index].token : Token(); }

    /// A `%name` is a type until it turns out to be a value.
    void markNames() {
        for (MarkedToken& marked : m_tokens) {
            if (marked.token.kind == Lexeme::Global)
                marked.value = m_snapshot.idOf(m_snapshot.module().getNamedValue(bareName(marked.token.text)));
            else if (marked.kind == TokenKind::Local)
                marked.kind = TokenKind::Type;
        }
        if (!m_instruction.getType()->isVoidTy()) {
            m_tokens.front() = {at(0), TokenKind::Local, m_snapshot.idOf(&m_instruction), true};
            m_cursor = 2;
        }
    }

    void markOperands() {
        if (llvm::isa<llvm::LoadInst, llvm::GetElementPtrInst, llvm::AllocaInst>(m_instruction)) {
            while (at(m_cursor) && !(at(m_cursor).is(",") && m_depths[m_cursor] == 0))
                ++m_cursor;
        }
        for (const auto [index, operand] : llvm::enumerate(operandsOf(m_instruction))) {
            const std::string spelling = spell(*operand);
            const std::vector<Token> wanted = scan(spelling);
            for (std::size_t first = m_cursor; first + wanted.size() <= m_tokens.size(); ++first) {
                if (isOperandAt(first, wanted, index)) {
                    markOperand(first, wanted.size(), index, *operand);
                    break;
                }
            }
        }
    }

    std::string spell(const llvm::Value& operand) const {
        if (llvm::isa<llvm::Instruction, llvm::Argument>(operand))
            return m_names(operand);
        return spellOperand(m_snapshot, operand);
    }

    /// The same tokens may also spell an array's length, an alignment, part of an attribute, or a type.
    bool isOperandAt(std::size_t first, llvm::ArrayRef<Token> wanted, unsigned index) const {
        const Token after = at(first + wanted.size());
        const bool isType =
            after.line == at(first).line && (after.kind == Lexeme::Local || after.kind == Lexeme::Global);
        if (m_depths[first] > deepestOperand(index) || at(first - 1).is("align") || after.is("x") || isType)
            return false;
        return llvm::all_of(llvm::enumerate(wanted),
                            [&](const auto& each) { return at(first + each.index()).is(each.value().text); });
    }

    int deepestOperand(unsigned index) const {
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&m_instruction))
            return index > call->arg_size() ? 2 : std::min<int>(static_cast<int>(index), 1);
        return llvm::isa<llvm::PHINode, llvm::SwitchInst, llvm::FuncletPadInst>(m_instruction) ? 1 : 0;
    }

    void markOperand(std::size_t first, std::size_t count, unsigned index, const llvm::Value& operand) {
        for (MarkedToken& marked : llvm::MutableArrayRef(m_tokens).slice(first, count))
            marked.operand = index;
        if (isHole(m_instruction, &operand))
            m_tokens[first].kind = TokenKind::Hole;
        else if (llvm::isa<llvm::Instruction, llvm::Argument>(operand))
            m_tokens[first].kind = TokenKind::Local;
        if (count == 1)
            m_tokens[first].value = m_snapshot.idOf(&operand);
        m_cursor = first + count;
        if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&m_instruction)) {
            m_tokens[m_cursor + 1].value = m_snapshot.idOf(phi->getIncomingBlock(index));
            m_cursor += 2;
        }
    }

    void markSuccessors() {
        if (!m_instruction.isTerminator())
            return;
        const unsigned count = m_instruction.getNumSuccessors();
        // A catchswitch prints its first successor last.
        const auto* dispatch = llvm::dyn_cast<llvm::CatchSwitchInst>(&m_instruction);
        unsigned next = dispatch && dispatch->hasUnwindDest() ? 1 : 0;
        for (std::size_t index = 1; index < m_tokens.size() && count > 0; ++index) {
            if (!at(index - 1).is("label"))
                continue;
            m_tokens[index].successor = next++ % count;
            m_tokens[index].value = m_snapshot.idOf(m_instruction.getSuccessor(*m_tokens[index].successor));
        }
    }

    void hideMarks() {
        for (std::size_t index = 1; index + 1 < m_tokens.size(); ++index) {
            if (at(index).kind != Lexeme::Metadata || at(index).text.drop_front() != holeMark)
                continue;
            for (MarkedToken& marked : llvm::MutableArrayRef(m_tokens).slice(index - 1, at(index + 2).is("{") ? 5 : 3))
                marked.isHidden = true;
        }
    }

    const Snapshot& m_snapshot;
    const LocalNames& m_names;
    const llvm::Instruction& m_instruction;
    std::vector<MarkedToken> m_tokens;
    /// How many brackets are open before each token.
    std::vector<int> m_depths;
    /// The first token that may be the next operand.
    std::size_t m_cursor = 0;
};

} // namespace

std::vector<MarkedToken> markUpInstruction(const Snapshot& snapshot, const LocalNames& names,
                                           const llvm::Instruction& instruction, llvm::StringRef printed) {
    return InstructionMarker(snapshot, names, instruction, printed).mark();
}

} // namespace irloom

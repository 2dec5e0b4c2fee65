#pragma once

#include "codegen/common/builder/Script.h"
#include "model/core/Names.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

namespace irloom::cpp {

/// Writes the statements that make a function's body, or parts of it. The function need not be valid.
class BodyWriter {
public:
    using Instructions = llvm::ArrayRef<const llvm::Instruction*>;

    BodyWriter(Script& script, const llvm::Function& function);
    ~BodyWriter();

    void nameArguments();
    void makeBlock(const llvm::BasicBlock& block);
    /// All other instructions count as made already.
    void makeInstructions(Instructions instructions);

    const Pieces& statements() const { return m_statements; }

private:
    std::vector<const llvm::BasicBlock*> blocksInOrder(Instructions instructions) const;
    void makeInstruction(const llvm::Instruction& instruction);
    void addIncoming(const llvm::PHINode& phi);
    bool isPending(const llvm::Value* operand) const;
    std::string variableOf(const llvm::Value& local);
    std::string spellValue(const llvm::Value* value);
    std::string spellMetadataOperand(const llvm::Metadata* metadata);
    std::string spellStandIn(const llvm::Use& use);

    Script& m_script;
    const llvm::Function& m_function;
    LocalNames m_names;
    llvm::DenseMap<const llvm::Value*, std::string> m_variables;
    llvm::SmallPtrSet<const llvm::Value*, 32> m_pending;
    Pieces m_statements;
    /// They use what was not made yet, and so come last.
    Pieces m_postponed;
};

} // namespace irloom::cpp

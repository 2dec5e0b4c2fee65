#include "tests/model/random/Dice.h"

#include "model/text/Fragments.h"

#include <llvm/IR/Constants.h>

namespace irloom {

namespace {

void addLocals(const Snapshot& snapshot, const llvm::Function& function, std::vector<ValueId>& pool) {
    for (const llvm::Argument& argument : function.args())
        pool.emplace_back(snapshot.idOf(&argument));
    for (const llvm::BasicBlock& block : function) {
        pool.emplace_back(snapshot.idOf(&block));
        for (const llvm::Instruction& instruction : block)
            pool.emplace_back(snapshot.idOf(&instruction));
    }
}

} // namespace

Dice::Dice(const Snapshot& snapshot, unsigned seed) : m_snapshot(snapshot), m_random(seed) {
    for (const llvm::GlobalValue& global : snapshot.module().global_values())
        m_everywhere.emplace_back(snapshot.idOf(&global));
    for (const llvm::Function& function : snapshot.module())
        addLocals(snapshot, function, m_everywhere);
    if (const llvm::Instruction* anchor = snapshot.find(pick<llvm::Instruction>(m_everywhere)))
        addLocals(snapshot, *anchor->getFunction(), m_nearby);
}

template <class T>
Id<T> Dice::pick(const std::vector<ValueId>& pool) {
    std::vector<Id<T>> candidates;
    const bool isWild = oneIn(40);
    for (const ValueId id : isWild ? m_everywhere : pool) {
        if (isWild || m_snapshot.find(id.as<Id<T>>()))
            candidates.push_back(id.as<Id<T>>());
    }
    return candidates.empty() ? Id<T>() : among(candidates);
}

FunctionId Dice::function() {
    return pick<llvm::Function>(m_everywhere);
}

GlobalId Dice::global() {
    return pick<llvm::GlobalValue>(m_everywhere);
}

BlockId Dice::block() {
    return pick<llvm::BasicBlock>(m_nearby);
}

InstructionId Dice::instruction() {
    return pick<llvm::Instruction>(m_nearby);
}

ValueId Dice::value() {
    return oneIn(8) ? global() : pick<llvm::Value>(m_nearby);
}

Position Dice::position() {
    const llvm::Instruction* before = m_snapshot.find(instruction());
    return before && !oneIn(5) ? Position{m_snapshot.idOf(before->getParent()), m_snapshot.idOf(before)}
                               : Position{block()};
}

Operand Dice::operand() {
    if (oneIn(8))
        return Hole{oneIn(2) ? type() : nullptr};
    return oneIn(4) ? Operand(Literal{constant()}) : Operand(value());
}

llvm::Type* Dice::type() {
    static constexpr std::array names{"i1",
                                      "i8",
                                      "i32",
                                      "i32",
                                      "i32",
                                      "i64",
                                      "i24",
                                      "float",
                                      "double",
                                      "ptr",
                                      "ptr",
                                      "void",
                                      "label",
                                      "token",
                                      "[3 x i32]",
                                      "{ i32, ptr }",
                                      "{}",
                                      "<4 x i32>",
                                      "<2 x ptr>",
                                      "<vscale x 2 x float>",
                                      "i32 (i32, ...)",
                                      "ptr addrspace(1)"};
    const auto& structs = m_snapshot.annotations().structs;
    return !structs.empty() && oneIn(10) ? among(structs) : llvm::cantFail(parseType(m_snapshot, among(names)));
}

llvm::Constant* Dice::constant() {
    llvm::Type* chosen = type();
    if (chosen->isIntegerTy() && chosen->getIntegerBitWidth() > 1)
        return llvm::ConstantInt::get(chosen, below(4));
    return chosen->isSized() ? llvm::Constant::getNullValue(chosen) : llvm::ConstantInt::getTrue(m_snapshot.context());
}

std::string Dice::name() {
    return among(std::array{"a", "b", "x", "entry", "loop", "f", "a b", "\"q;\\0A\"", "", "7", "llvm.x", "é", "x2"});
}

} // namespace irloom

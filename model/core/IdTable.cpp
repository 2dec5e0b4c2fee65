#include "model/core/IdTable.h"

#include <llvm/IR/Module.h>

namespace irloom {

ValueId IdTable::assign(llvm::Value& value) {
    const auto [entry, isNew] = m_ids.try_emplace(&value, m_last + 1);
    if (isNew)
        m_values[++m_last] = &value;
    return ValueId(entry->second);
}

void IdTable::assignAll(llvm::Module& module) {
    std::size_t count = module.global_size();
    for (const llvm::Function& function : module) {
        count += 1 + function.arg_size();
        for (const llvm::BasicBlock& block : function)
            count += 1 + block.size();
    }
    m_values.reserve(count);
    m_ids.reserve(count);
    for (llvm::GlobalValue& global : module.global_values())
        assign(global);
    for (llvm::Function& function : module) {
        for (llvm::Argument& argument : function.args())
            assign(argument);
        for (llvm::BasicBlock& block : function) {
            assign(block);
            for (llvm::Instruction& instruction : block)
                assign(instruction);
        }
    }
}

void IdTable::bind(ValueId id, llvm::Value& value) {
    if (const llvm::Value* former = valueOf(id))
        m_ids.erase(former);
    forget(value);
    m_values[id.number()] = &value;
    m_ids[&value] = id.number();
}

void IdTable::exchange(llvm::Value& first, llvm::Value& second) {
    const ValueId firstId = assign(first);
    const ValueId secondId = assign(second);
    bind(firstId, second);
    bind(secondId, first);
}

void IdTable::forget(const llvm::Value& value) {
    if (const ValueId id = idOf(&value)) {
        m_values.erase(id.number());
        m_ids.erase(&value);
    }
}

void IdTable::forgetBody(const llvm::Function& function) {
    for (const llvm::BasicBlock& block : function) {
        forget(block);
        for (const llvm::Instruction& instruction : block)
            forget(instruction);
    }
}

} // namespace irloom

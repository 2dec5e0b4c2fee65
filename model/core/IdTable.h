#pragma once

#include "model/core/Id.h"

#include <llvm/ADT/DenseMap.h>

namespace llvm {
class Module;
}

namespace irloom {

/// Pairs ids with the globals, arguments, blocks and instructions of one module, detached ones included.
class IdTable {
public:
    /// Null if the id is unbound.
    llvm::Value* valueOf(ValueId id) const { return m_values.lookup(id.number()); }
    /// No id if the value has none, as constants do not.
    ValueId idOf(const llvm::Value* value) const { return ValueId(m_ids.lookup(value)); }

    /// The value's id, which is a new one if it had none.
    ValueId assign(llvm::Value& value);
    /// Gives a new id to everything in the module that has none.
    void assignAll(llvm::Module& module);
    /// Makes `id` name `value`. Whatever it named before has no id afterwards.
    void bind(ValueId id, llvm::Value& value);
    /// Exchanges the ids of two values.
    void exchange(llvm::Value& first, llvm::Value& second);
    void forget(const llvm::Value& value);
    /// Its blocks and instructions. A value must be forgotten before it is deleted, or the next may get its id.
    void forgetBody(const llvm::Function& function);
    /// Forgets every value, and keeps its room.
    void clear() {
        m_values.clear();
        m_ids.clear();
    }

    /// Keeps new ids apart from all that `earlier` gave out.
    void continueAfter(const IdTable& earlier) { m_last = std::max(m_last, earlier.m_last); }

private:
    llvm::DenseMap<std::uint32_t, llvm::Value*> m_values;
    llvm::DenseMap<const llvm::Value*, std::uint32_t> m_ids;
    std::uint32_t m_last = 0;
};

} // namespace irloom

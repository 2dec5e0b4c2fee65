#pragma once

#include "model/core/IdTable.h"

#include <llvm/IR/ValueHandle.h>

#include <deque>

namespace irloom {

/// While it lasts, LLVM may delete values of a module: each is then forgotten, and so the next cannot get its id.
class IdWatch {
public:
    IdWatch(llvm::Module& module, IdTable& ids);

private:
    class Handle final : public llvm::CallbackVH {
    public:
        Handle(llvm::Value& value, IdTable& ids) : CallbackVH(&value), m_ids(&ids) {}

    private:
        void deleted() override;

        IdTable* m_ids;
    };

    std::deque<Handle> m_handles;
};

} // namespace irloom

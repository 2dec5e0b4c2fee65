#pragma once

#include "codegen/jobs/RunResult.h"
#include "codegen/linux/Interposition.h"
#include "codegen/worker/jit/Jit.h"
#include "codegen/worker/run/Arguments.h"

namespace irloom {

/// A call that `addEntry` has set up, once its module is compiled. The module must outlive it.
class CompiledCall {
public:
    /// `watched` are the arguments whose changes are to be told: all of them, or none.
    static llvm::Expected<CompiledCall> link(Jit& jit, llvm::Function& function, const Arguments& watched);

    /// `allocators` are in force during the call.
    RunResult operator()(const Interposition& allocators) const;

private:
    struct Buffer {
        std::string parameter;
        llvm::ArrayType* type = nullptr;
        void* memory = nullptr;
    };

    explicit CompiledCall(const llvm::Function& function) : m_function(&function) {}
    std::string contentsOf(const Buffer& buffer) const;
    int exitStatus() const;

    const llvm::Function* m_function;
    void* m_entry = nullptr;
    void* m_result = nullptr;
    std::vector<Buffer> m_buffers;
};

} // namespace irloom

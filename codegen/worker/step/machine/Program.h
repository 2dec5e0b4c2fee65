#pragma once

#include "codegen/worker/platform/Abi.h"
#include "codegen/worker/step/machine/Code.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace irloom::step {

/// A valid module, decoded once, with the memory that it starts with. The module outlives it.
class Program {
public:
    /// Fills in the code of a function, given only that function.
    using Decoder = void (*)(Program&, Code&);

    /// Throws a `Stop` if the globals cannot be set up. What a function cannot do stops only a run that gets there.
    Program(const llvm::Module& module, Decoder decode);

    const llvm::Module& module() const { return m_module; }
    const llvm::DataLayout& layout() const { return m_module.getDataLayout(); }
    const Abi& abi() const { return m_abi; }
    /// No constant can be evaluated after this.
    Memory takeMemory() { return std::move(m_memory); }
    /// Null for a declaration.
    const Code* codeOf(const llvm::Function* function) const;
    std::uint32_t counterCount() const { return m_counters; }
    /// The `FILE*` of standard input, output or error, by its descriptor.
    Pointer stream(int descriptor) const { return m_streams.at(descriptor); }

    void evaluate(const llvm::Constant& constant, Cell* cells);
    /// The global, function or block that a constant table of relative pointers names.
    Pointer knownAddressOf(const llvm::Value* value) const { return m_addresses.lookup(value); }
    std::uint32_t newCounter() { return m_counters++; }

private:
    Pointer addressOf(const llvm::Value& globalOrBlock);
    void place(const llvm::GlobalVariable& global);
    void initialise(const llvm::Constant& constant, Pointer address);
    Lane scalarOf(const llvm::Constant& constant);
    Lane scalarOf(const llvm::ConstantExpr& expression);

    const llvm::Module& m_module;
    Abi m_abi;
    Memory m_memory;
    llvm::DenseMap<const llvm::Value*, Pointer> m_addresses;
    llvm::DenseMap<const llvm::Function*, std::unique_ptr<Code>> m_codes;
    std::array<Pointer, 3> m_streams{};
    std::uint32_t m_counters = 0;
};

} // namespace irloom::step

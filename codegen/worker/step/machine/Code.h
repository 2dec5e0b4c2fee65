#pragma once

#include "codegen/worker/step/machine/Contract.h"

#include <llvm/IR/Instructions.h>

namespace irloom::step {

class Machine;
struct Code;
struct Op;
class LibraryCall;

/// The first of a value's cells in its frame.
using Register = std::uint32_t;
/// Runs one instruction on the top frame's cells, and returns the next. It may throw a `Stop`.
using Handler = const Op* (*)(Machine&, const Op&, Cell*);
using LibraryHandler = void (*)(LibraryCall&);

struct Edge {
    const llvm::BasicBlock* from = nullptr;
    unsigned successor = 0;
    const Op* target = nullptr;
    std::uint32_t counter = 0;
    /// For the target's phis: cells to copy, and where to.
    std::vector<std::pair<Register, Register>> moves;
    /// Whether one move overwrites what another reads.
    bool movesOverlap = false;
};

/// What only the slower paths of an instruction need.
struct Detail {
    const llvm::Instruction* instruction = nullptr;
    /// In LLVM's order.
    std::vector<Register> operands;
    std::vector<Edge> edges;
    /// A switch's values in order, each with its successor.
    std::vector<std::pair<std::uint64_t, unsigned>> cases;
    std::vector<Contract> argumentContracts;
    Contract resultContract;
    /// Empty unless a call itself promises something about memory.
    std::vector<Terms> argumentTerms;
    llvm::MemoryEffects effects = llvm::MemoryEffects::unknown();
    /// Of a direct call: one or neither.
    const Code* callee = nullptr;
    LibraryHandler library = nullptr;
    /// The handler that covers every case. A fast one passes on to it whatever is not plain.
    Handler general = nullptr;
};

/// One decoded instruction.
struct Op {
    Handler run = nullptr;
    Register result = 0;
    /// The first operands.
    Register a = 0;
    Register b = 0;
    Register c = 0;
    /// These mean what the handler makes of them.
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    const Detail* detail = nullptr;

    template <class Kind = llvm::Instruction>
    const Kind& instruction() const {
        return *llvm::cast<Kind>(detail->instruction);
    }
    const Op* next() const { return this + 1; }
    const Op* runGeneral(Machine& machine, Cell* cells) const { return detail->general(machine, *this, cells); }
};

/// One decoded function. A frame's cells are its constants, then its arguments and results.
struct Code {
    struct Parameter {
        Register place = 0;
        std::uint32_t cells = 0;
        Contract contract;
        Terms terms;
    };

    const llvm::Function* function = nullptr;
    std::vector<Op> ops;
    std::vector<Detail> details;
    std::vector<Cell> constants;
    std::uint32_t frameSize = 0;
    llvm::DenseMap<const llvm::Value*, Register> registers;
    std::vector<Parameter> parameters;
    Contract resultContract;
    std::uint32_t resultCells = 0;
    bool hasByValue = false;
    llvm::MemoryEffects effects = llvm::MemoryEffects::unknown();
    /// Whether its effects or the terms of a parameter say anything.
    bool makesPromises = false;
    bool isLibrary = false;
    /// Counts its calls.
    std::uint32_t counter = 0;
};

} // namespace irloom::step

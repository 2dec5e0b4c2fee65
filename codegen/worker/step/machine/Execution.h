#pragma once

#include "codegen/worker/step/machine/Machine.h"
#include "model/core/Names.h"

namespace irloom::step {

/// The bits of a result, or nothing for poison.
using Computed = std::optional<llvm::APInt>;

/// One execution of an instruction, as its general handler sees it.
class Execution {
public:
    Execution(Machine& machine, const Op& op, Cell* cells) : m_machine(machine), m_op(op), m_cells(cells) {}

    llvm::Type& typeOf(unsigned operand) const { return *m_op.instruction().getOperand(operand)->getType(); }
    llvm::Type& resultType() const { return *m_op.instruction().getType(); }
    Cell* cellsOf(unsigned operand) const { return m_cells + m_op.detail->operands[operand]; }
    Cell* result() const { return m_cells + m_op.result; }
    Lane poison(unsigned width) const { return Lane::tainted(width, Taint::poison(m_machine.now())); }

    /// A scalar operand stands for every lane.
    Lane lane(unsigned operand, unsigned index = 0) const;
    /// An operand that must be a real value. `role` names it in the explanation.
    llvm::APInt defined(unsigned operand, const char* role, unsigned index = 0) const;
    Pointer pointer(unsigned operand, const char* role = "the address") const {
        const Cell& cell = *cellsOf(operand);
        if (cell.taint)
            std::ignore = defined(operand, role);
        return cell.pointer();
    }
    /// Copies cells that an operand holds into the result, or any other place.
    void copy(const Cell* from, std::size_t count, Cell* to) const;

    /// Computes each lane of the result from that lane of the first operands, where none of those is tainted.
    const Op* mapLanes(unsigned arity, llvm::function_ref<Computed(llvm::ArrayRef<llvm::APInt>)> compute) const;
    /// One such lane, of the given width.
    Lane combine(llvm::ArrayRef<Lane> inputs, unsigned width,
                 llvm::function_ref<Computed(llvm::ArrayRef<llvm::APInt>)> compute) const;

private:
    Machine& m_machine;
    const Op& m_op;
    Cell* m_cells;
};

/// For a call that has its result: on to the next instruction, or along an invoke's first edge.
inline const Op* afterCall(Machine& machine, const Op& call, Cell* cells) {
    return call.detail->edges.empty() ? call.next() : machine.take(call.detail->edges.front(), cells);
}

/// The module's `va_list`, in which all arguments stand in memory.
const VaList& vaListOf(const Machine& machine);
void startVariadic(Machine& machine, Pointer list);
/// Where the next argument of a list is looked for.
Pointer variadicCursor(Machine& machine, Pointer list);
/// Takes the next argument's address from a list.
Pointer nextVariadic(Machine& machine, Pointer list, llvm::Type& type);

} // namespace irloom::step

#pragma once

#include "codegen/worker/step/machine/Execution.h"

#include <llvm/ADT/StringMap.h>

namespace irloom::step {

/// `scanf` for `__isoc99_scanf`, and `memcpy` for `__memcpy_chk`. The stepper checks every access itself.
llvm::StringRef standardName(llvm::StringRef symbol);

/// One call of a C function, which is modelled as glibc behaves and never touches the host. Like the real one it goes
/// by the arguments that it is given, whatever the module declared.
class LibraryCall {
public:
    LibraryCall(Machine& machine, const Op& op, Cell* cells, const llvm::Function& callee)
        : m_machine(machine), m_op(op), m_cells(cells), m_callee(callee) {}

    Machine& machine() const { return m_machine; }
    Memory& memory() const { return m_machine.memory(); }
    LibraryState& library() const { return m_machine.state().library; }
    llvm::StringRef name() const { return standardName(m_callee.getName()); }
    const Abi& abi() const { return m_machine.program().abi(); }
    const llvm::CallBase& site() const { return m_op.instruction<llvm::CallBase>(); }

    /// An argument that is missing, of the wrong kind or tainted is undefined behaviour.
    llvm::APInt argument(unsigned index, bool isFloat = false) const;
    std::uint64_t word(unsigned index) const { return argument(index).zextOrTrunc(64).getZExtValue(); }
    int integer(unsigned index) const { return static_cast<int>(word(index)); }
    double real(unsigned index) const;
    std::string string(unsigned index, std::uint64_t most = -1) const {
        return memory().readString(word(index), m_machine.now(), most);
    }
    std::string bytes(unsigned index, std::uint64_t size) const {
        return memory().readBytes(word(index), size, m_machine.now());
    }
    /// With a closing zero.
    void writeString(Address address, const std::string& text) const {
        memory().writeBytes(address, {text.c_str(), text.size() + 1});
    }
    /// Where the values of an argument that is a `va_list` begin.
    Address listCursor(unsigned index) const;
    /// The arguments that a checking variant of the `printf` family has before its format.
    unsigned checkingArguments() const;
    /// 0, 1 or 2, for an argument that is a `FILE*`.
    int descriptor(unsigned index) const;
    void print(llvm::StringRef text, int descriptor = 1) const {
        m_machine.console().print(library().outputPosition, text, descriptor);
    }

    void give(std::int64_t result) { m_result = result; }
    void giveReal(double result) { m_result = result; }
    /// Ends the function that was run, after which only the exit handlers are left.
    void exit(int status);
    /// The next instruction.
    const Op* finish();

private:
    Machine& m_machine;
    const Op& m_op;
    Cell* m_cells;
    const llvm::Function& m_callee;
    std::variant<std::int64_t, double> m_result;
    bool m_exits = false;
};

using LibraryTable = llvm::StringMap<LibraryHandler>;
void addInputFunctions(LibraryTable& table);
void addMathsFunctions(LibraryTable& table);
void addOutputFunctions(LibraryTable& table);
void addProcessFunctions(LibraryTable& table);
void addStringFunctions(LibraryTable& table);

/// The values that follow a format: further arguments, or the `va_list` of a function whose name starts with `v`.
class FormatArguments {
public:
    FormatArguments(const LibraryCall& call, unsigned format);

    llvm::APInt next(unsigned width, bool isFloat = false);
    Address nextPointer() { return next(m_call.abi().pointerBits).getZExtValue(); }

private:
    const LibraryCall& m_call;
    unsigned m_index;
    std::optional<Address> m_cursor;
};

/// Null for a function that is not modelled.
LibraryHandler findInLibrary(llvm::StringRef name);

/// libm's function of one or two numbers, by its name for doubles; or null.
using MathsFunction = double (*)(double, double);
MathsFunction mathsFunction(llvm::StringRef name, bool isFloat);

/// For the copies that must not overlap.
void checkApart(Address to, Address from, std::uint64_t size);

} // namespace irloom::step

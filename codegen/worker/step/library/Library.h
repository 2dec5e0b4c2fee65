#pragma once

#include "codegen/worker/step/machine/Execution.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringMap.h>

#include <variant>

namespace irloom::step {

/// One call of a C function, which is modelled as glibc behaves and never touches the host. Like the real one it goes
/// by the arguments that it is given, whatever the module declared.
class LibraryCall {
public:
    LibraryCall(Machine& machine, const Op& op, Cell* cells, const llvm::Function& callee)
        : m_machine(machine), m_op(op), m_cells(cells), m_callee(callee) {}

    Machine& machine() const { return m_machine; }
    Memory& memory() const { return m_machine.memory(); }
    LibraryState& library() const { return m_machine.state().library; }
    llvm::StringRef name() const { return standardLibraryName(m_callee.getName()); }
    const Abi& abi() const { return m_machine.program().abi(); }
    const Op& op() const { return m_op; }
    const llvm::CallBase& site() const { return m_op.instruction<llvm::CallBase>(); }

    /// An argument that is missing, of the wrong kind or tainted is undefined behaviour.
    llvm::APInt argument(unsigned index, bool isFloat = false) const;
    std::uint64_t word(unsigned index) const { return argument(index).zextOrTrunc(64).getZExtValue(); }
    std::int64_t number(unsigned index) const { return argument(index).sextOrTrunc(64).getSExtValue(); }
    int integer(unsigned index) const { return static_cast<int>(word(index)); }
    Pointer pointer(unsigned index) const;
    llvm::APFloat real(unsigned index) const;
    std::string string(unsigned index, std::uint64_t most = -1) const {
        return memory().readString(pointer(index), m_machine.now(), most);
    }
    /// With a closing zero.
    void writeString(Pointer to, const std::string& text) const {
        memory().writeBytes(to, {text.c_str(), text.size() + 1});
    }
    void writeInteger(Pointer to, unsigned bits, std::uint64_t value) const {
        memory().write(to, llvm::APInt(64, value).trunc(bits));
    }
    /// It must be initialised.
    std::uint64_t readInteger(Pointer from, unsigned bits) const;

    /// Where the values of an argument that is a `va_list` begin.
    Pointer listCursor(unsigned index) const;
    /// Whether it is a variant such as `__printf_chk`.
    bool isChecking() const { return m_callee.getName().ends_with("_chk"); }

    /// Memory of the library's own, zeroed when it is first asked for.
    Pointer variable(llvm::StringRef name, std::uint64_t size) const;
    int error() const;
    void setError(int code) const;
    /// The block is the user's. Null for a size that no machine has.
    Pointer allocate(std::uint64_t size, std::uint64_t alignment = 16,
                     Object::Allocator allocator = Object::Allocator::Malloc) const;
    void free(Pointer block, Object::Allocator allocator = Object::Allocator::Malloc) const;
    Pointer reallocate(Pointer block, std::uint64_t size) const;
    void note(std::string text) const { m_machine.note(m_op, std::move(text)); }

    /// The result is 0 unless one is given.
    template <std::integral Number>
    void give(Number result) {
        m_result = static_cast<std::int64_t>(result);
    }
    void give(Pointer result) { m_result = result; }
    void give(llvm::APFloat result) { m_result = std::move(result); }
    /// For `div_t`.
    void givePair(const llvm::APInt& first, const llvm::APInt& second) { m_result = second.concat(first); }
    /// Sets `errno`, and gives -1.
    void fail(int code) {
        setError(code);
        give(-1);
    }
    /// The call does not return, and the run goes on there. Null ends it.
    void goOnAt(const Op* next) { m_result = next; }

    /// The next instruction.
    const Op* finish();

private:
    bool putResult(llvm::Type& type, Cell* result) const;
    const Object& blockToFree(Pointer block, Object::Allocator allocator) const;
    void checkOwnHeap() const;

    Machine& m_machine;
    const Op& m_op;
    Cell* m_cells;
    const llvm::Function& m_callee;
    std::variant<std::int64_t, Pointer, llvm::APFloat, llvm::APInt, const Op*> m_result;
};

using LibraryTable = llvm::StringMap<LibraryHandler>;

void addClockFunctions(LibraryTable& table);
void addConversionFunctions(LibraryTable& table);
void addFileFunctions(LibraryTable& table);
void addHeapFunctions(LibraryTable& table);
void addInputFunctions(LibraryTable& table);
void addMathsFunctions(LibraryTable& table);
void addOutputFunctions(LibraryTable& table);
void addProcessFunctions(LibraryTable& table);
void addStringFunctions(LibraryTable& table);

/// Null for a function that is not modelled.
LibraryHandler findInLibrary(llvm::StringRef name);

/// For libm's functions of one or two numbers, by their names for doubles.
bool isInLibm(llvm::StringRef name);
/// Nothing if this machine has no such type of number. It sets this process's `errno`.
std::optional<llvm::APFloat> computeByLibm(llvm::StringRef name, const llvm::APFloat& x, const llvm::APFloat& y);

/// For the copies that must not overlap.
void checkApart(Pointer to, Pointer from, std::uint64_t size);

} // namespace irloom::step

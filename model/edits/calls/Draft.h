#pragma once

#include "model/journal/Transaction.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Support/Error.h>

namespace irloom {

/// A copy of a function in a module of its own, for LLVM's utilities to work on, which know of no journal.
/// What they make of it can then take the original's place, where all that survived keeps its id.
class Draft {
public:
    /// Refuses a function on which the utilities would crash, or that cannot be copied.
    static llvm::Error checkCanCopy(const llvm::Function& function);

    explicit Draft(llvm::Function& original);

    llvm::Function& function() const { return *m_function; }
    /// Of a block or an instruction that is still there.
    template <class T>
    T& copyOf(T& original) const {
        return *llvm::cast<T>(static_cast<llvm::Value*>(m_copies.lookup(&original)));
    }

    /// Gives the original the draft's body and attributes, and the module the functions that were made beside the
    /// draft. Fails if the outcome does not verify.
    llvm::Error adopt(Transaction& transaction);

private:
    /// A block or an instruction of a function that has been taken apart.
    struct Piece {
        llvm::Value* value;
        std::vector<llvm::DbgRecord*> records;
    };

    static std::vector<Piece> takeApart(llvm::Function& function);
    static void assemble(Transaction& transaction, const std::vector<Piece>& pieces, llvm::Function& function);
    llvm::Function* adoptNeighbour(Transaction& transaction, llvm::Function& made);
    void addRecords(Transaction& transaction, const std::vector<Piece>& pieces) const;
    void adoptBody(Transaction& transaction);
    llvm::Error adoptHeader(Transaction& transaction);
    void passOnIds(Transaction& transaction);

    llvm::Function& m_original;
    llvm::Module m_module;
    llvm::Function* m_function;
    llvm::MapVector<llvm::Value*, llvm::WeakVH> m_copies;
};

/// Refuses a function that does not verify.
llvm::Error checkVerifies(const llvm::Function& function);

/// Whether the instruction means something else in the frame of another function.
bool dependsOnFrame(const llvm::Instruction& instruction);

} // namespace irloom

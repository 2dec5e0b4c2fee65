#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/TargetParser/Triple.h>

namespace irloom {

/// How wide the types of C are on one kind of machine.
struct CTypes {
    llvm::Triple triple;
    unsigned pointerBits = 64;
    unsigned longBits = 64;
    /// 64, 80 or 128.
    unsigned longDoubleBits = 80;

    static CTypes of(const llvm::Triple& triple, const llvm::DataLayout& layout);
};

} // namespace irloom

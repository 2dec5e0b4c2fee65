#pragma once

#include "model/catalogue/FormatString.h"

#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>

#include <optional>

namespace irloom {

/// A `va_list` that has no argument left in registers. The code that clang makes for `va_arg` reads its fields.
struct VaList {
    /// 0 if the list is itself the pointer to the next argument, and is passed by value.
    unsigned structSize = 0;
    unsigned pointerOffset = 0;
    /// The struct's first eight bytes.
    std::uint64_t usedRegisters = 0;
    unsigned slotSize = 8;
    unsigned mostAlignment = 16;
    bool isBigEndian = false;

    llvm::Align alignmentOf(llvm::Align natural) const {
        return llvm::Align(std::clamp<std::uint64_t>(natural.value(), slotSize, mostAlignment));
    }

    /// Where the argument at or after `cursor` lies. Moves the cursor past it.
    std::uint64_t place(std::uint64_t& cursor, std::uint64_t size, llvm::Align natural) const;

    friend bool operator==(const VaList&, const VaList&) = default;
};

/// What C means on one kind of machine, beyond its data layout.
struct Abi : CTypes {
    /// Nothing if it is not known here.
    std::optional<VaList> list;

    static Abi of(const llvm::Triple& triple, const llvm::DataLayout& layout);
    static Abi of(const llvm::Module& module);
    static const Abi& host();

    /// Whether it is the same processor with the same C library.
    bool isLike(const Abi& other) const;
};

/// A format of `printf` or `scanf`, with the length modifiers that mean on this machine what they meant under `abi`.
std::string hostFormat(llvm::StringRef format, FormatKind use, const Abi& abi);

} // namespace irloom

#pragma once

#include "model/catalogue/Library.h"

#include <llvm/IR/Module.h>

#include <optional>
#include <vector>

namespace irloom {

/// One argument that a format asks for.
struct Conversion {
    /// A part of the format, such as `%5ld`.
    llvm::StringRef text;
    /// Its end, such as `ld`; or `*` for a width or a precision.
    llvm::StringRef letters;
    /// What is printed, or what is stored when scanning. Null if that depends on the platform, or is text to store.
    llvm::Type* type = nullptr;
    /// Whether the argument is read up to a zero byte.
    bool readsString = false;
};

/// Nothing for a format that numbers its arguments, or has a conversion that C does not define.
std::optional<std::vector<Conversion>> conversionsIn(llvm::StringRef format, FormatKind kind,
                                                     const llvm::Module& module);

/// The letters that convert a value of the type, or none.
llvm::StringRef lettersFor(const llvm::Type& type, FormatKind kind);

} // namespace irloom

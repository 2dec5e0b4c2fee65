#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace irloom {

/// Reads lines of the form `name other-name: meaning`. The text outlives the table.
inline llvm::StringMap<llvm::StringRef> tableOf(llvm::StringRef text) {
    llvm::StringMap<llvm::StringRef> table;
    for (const llvm::StringRef line : llvm::split(text.trim(), '\n')) {
        const auto [names, meaning] = line.split(": ");
        for (const llvm::StringRef name : llvm::split(names, ' '))
            table[name] = meaning;
    }
    return table;
}

} // namespace irloom

#pragma once

#include "model/core/Snapshot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

namespace irloom {

/// The module as LLVM prints it, less what the order of use lists decides.
inline std::string printedModule(const Snapshot& snapshot) {
    std::string printed;
    llvm::raw_string_ostream(printed) << snapshot.module();
    std::string text;
    for (const llvm::StringRef line : llvm::split(printed, '\n'))
        text += line.take_front(line.find("; preds = ")).rtrim().str() + '\n';
    return text;
}

} // namespace irloom

#pragma once

#include "codegen/jobs/Linking.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Error.h>

namespace irloom {

/// A shared library, as read from its file. None of its code has been loaded.
struct NativeLibrary {
    std::string path;
    llvm::StringSet<> symbols;

    static llvm::Expected<NativeLibrary> read(const std::string& path);
};

/// Those that a job asks for, in order, less the ones that every program has.
llvm::Expected<std::vector<NativeLibrary>> findLibraries(const Linking& linking);

} // namespace irloom

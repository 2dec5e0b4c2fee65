#pragma once

#include <llvm/ADT/StringRef.h>

#include <set>
#include <string>

namespace irloom {

/// Whatever in a shared library could be the name of a pass: its strings, and the pieces into which a compiler cuts a
/// short string to compare with it, joined again. There are at most a hundred thousand.
std::set<std::string> wordsInLibrary(llvm::StringRef path);

} // namespace irloom

#include "codegen/worker/run/LibraryCode.h"

namespace irloom {

namespace {

bool isInStandardNamespace(llvm::StringRef name) {
    if (name == "__clang_call_terminate")
        return true;
    if (!name.consume_front("_Z"))
        return false;
    // Past the marks of a local entity, a nested name, and a member's qualifiers.
    name = name.ltrim("ZNVKROL");
    // `St` is std::, and the others are short for its allocator, strings and streams.
    return (name.size() > 1 && name[0] == 'S' && llvm::StringRef("tabsiod").contains(name[1])) ||
           name.starts_with("9__gnu_cxx");
}

} // namespace

bool isLibraryCode(const llvm::Function& function) {
    return function.hasFnAttribute(libraryAttribute) ||
           (function.isDiscardableIfUnused() && isInStandardNamespace(function.getName()));
}

} // namespace irloom

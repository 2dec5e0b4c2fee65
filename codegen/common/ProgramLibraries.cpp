#include "codegen/common/ProgramLibraries.h"

#include "codegen/linux/Libraries.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

namespace irloom {

namespace {

std::vector<void*>& openLibraries() {
    static std::vector<void*> handles = host::loadStandardLibraries();
    return handles;
}

} // namespace

const std::vector<void*>& programLibraries() {
    return openLibraries();
}

llvm::Expected<void*> addProgramLibrary(const std::string& path) {
    std::vector<void*>& handles = openLibraries();
    llvm::Expected<void*> handle = host::loadLibrary(path);
    IRLOOM_TRY(handle);
    return handles.emplace_back(*handle);
}

bool isInProgramLibraries(llvm::StringRef symbol) {
    return llvm::any_of(programLibraries(),
                        [name = symbol.str()](void* library) { return host::defines(library, name); });
}

bool replacesAllocator(const llvm::GlobalValue& global) {
    static const llvm::Regex allocator(
        "^((m|c|re|v|pv|aligned_)alloc|free|(posix_)?memalign|_Z(n[wa][mj]|d[la]Pv).*)$");
    // The forms with a place to construct in are inline, and cannot be replaced.
    return !global.isDeclarationForLinker() && !global.hasLocalLinkage() && !global.hasLinkOnceODRLinkage() &&
           global.getValueType()->isFunctionTy() && allocator.match(global.getName());
}

} // namespace irloom

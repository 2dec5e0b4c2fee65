#include "codegen/common/ProgramLibraries.h"

#include "model/core/Refusal.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

#include <dlfcn.h>

namespace irloom {

namespace {

/// Only wide atomics need libatomic. If it is absent, they are reported as missing symbols.
std::vector<void*>& openLibraries() {
    static std::vector<void*> handles = [] {
        std::vector<void*> opened;
        for (const char* name : {"libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1", "libatomic.so.1"}) {
            if (void* handle = dlopen(name, RTLD_LAZY | RTLD_GLOBAL))
                opened.push_back(handle);
        }
        return opened;
    }();
    return handles;
}

} // namespace

const std::vector<void*>& programLibraries() {
    return openLibraries();
}

llvm::Expected<void*> addProgramLibrary(const std::string& path) {
    std::vector<void*>& handles = openLibraries();
    void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    if (!handle)
        return refuse("Cannot load a library: {0}.", dlerror());
    return handles.emplace_back(handle);
}

bool isInProgramLibraries(llvm::StringRef symbol) {
    return llvm::any_of(programLibraries(),
                        [name = symbol.str()](void* library) { return dlsym(library, name.c_str()); });
}

bool replacesAllocator(const llvm::GlobalValue& global) {
    static const llvm::Regex allocator(
        "^((m|c|re|v|pv|aligned_)alloc|free|(posix_)?memalign|_Z(n[wa][mj]|d[la]Pv).*)$");
    // The forms with a place to construct in are inline, and cannot be replaced.
    return !global.isDeclarationForLinker() && !global.hasLocalLinkage() && !global.hasLinkOnceODRLinkage() &&
           global.getValueType()->isFunctionTy() && allocator.match(global.getName());
}

} // namespace irloom

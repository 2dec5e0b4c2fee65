#include "codegen/linux/Libraries.h"

#include "model/core/Refusal.h"

#include <dlfcn.h>
#include <pthread.h>

#include <cstdlib>

namespace irloom::host {

std::vector<void*> loadStandardLibraries() {
    std::vector<void*> handles;
    for (const char* name : {"libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1", "libatomic.so.1"}) {
        if (void* handle = dlopen(name, RTLD_LAZY | RTLD_GLOBAL))
            handles.push_back(handle);
    }
    return handles;
}

std::vector<std::string> standardLibraryFiles() {
    std::vector<std::string> files;
    for (const char* member : {"puts", "cbrt"}) {
        if (Dl_info found{}; dladdr(dlsym(RTLD_DEFAULT, member), &found) != 0)
            files.emplace_back(found.dli_fname);
    }
    return files;
}

std::vector<std::pair<const char*, void*>> unsharedFunctions() {
    return {{"atexit", reinterpret_cast<void*>(&std::atexit)},
            {"at_quick_exit", reinterpret_cast<void*>(&std::at_quick_exit)},
            {"pthread_atfork", reinterpret_cast<void*>(&pthread_atfork)}};
}

bool isLoaded(const std::string& path) {
    return dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD) != nullptr;
}

llvm::Expected<void*> loadLibrary(const std::string& path) {
    if (void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL))
        return handle;
    return refuse("Cannot load a library: {0}.", dlerror());
}

bool defines(void* library, const std::string& symbol) {
    return dlsym(library, symbol.c_str()) != nullptr;
}

} // namespace irloom::host

#include "model/listing/Demangle.h"

#include "model/core/Names.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/GlobalValue.h>

namespace irloom {

namespace {

/// The demangler recurses, so a longer name could exhaust the stack.
constexpr std::size_t longestMangledName = 1024;

} // namespace

QString demangledName(const llvm::GlobalValue& global) {
    const llvm::StringRef name = llvm::GlobalValue::dropLLVMManglingEscape(global.getName());
    if (name.size() > longestMangledName)
        return {};
    const std::string demangled = llvm::demangle(name);
    return demangled == name ? QString() : QString::fromStdString(demangled).simplified();
}

QString readableName(const llvm::GlobalValue& global) {
    const QString demangled = demangledName(global);
    return demangled.isEmpty() ? QString::fromStdString(nameOf(global)) : demangled;
}

} // namespace irloom

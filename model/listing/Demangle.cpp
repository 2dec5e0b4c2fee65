#include "model/listing/Demangle.h"

#include "model/core/Names.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/GlobalValue.h>

#include <QRegularExpression>

namespace irloom {

namespace {

/// The demangler recurses, so a longer name could exhaust the stack.
constexpr std::size_t longestMangledName = 1024;
/// References to earlier parts of a name multiply its length, so that more could exhaust the memory.
constexpr qsizetype mostBackReferences = 24;

bool isSafeToDemangle(llvm::StringRef name) {
    static const QRegularExpression backReference("[STB][0-9A-Za-z]{0,2}_");
    return name.size() <= longestMangledName &&
           QString::fromLatin1(name.data(), std::ssize(name)).count(backReference) <= mostBackReferences;
}

} // namespace

QString demangledName(const llvm::GlobalValue& global) {
    const llvm::StringRef name = llvm::GlobalValue::dropLLVMManglingEscape(global.getName());
    if (!isSafeToDemangle(name))
        return {};
    const std::string demangled = llvm::demangle(name);
    return demangled == name ? QString() : QString::fromStdString(demangled).simplified();
}

QString readableName(const llvm::GlobalValue& global) {
    const QString demangled = demangledName(global);
    return demangled.isEmpty() ? QString::fromStdString(nameOf(global)) : demangled;
}

} // namespace irloom

#pragma once

#include <llvm/ADT/StringRef.h>

#include <QString>

namespace llvm {
class GlobalValue;
}

namespace irloom {

/// What a symbol of C++, Rust or D was called in its source. Both are empty for one that is not mangled.
struct SourceName {
    /// Such as `int calc::median<int>(int, int, int)`.
    QString full;
    /// Such as `calc::median<int>`.
    QString brief;
};

SourceName sourceNameOf(llvm::StringRef symbol);

/// The full source name, or nothing.
QString demangledName(const llvm::GlobalValue& global);
/// That, or else the name as IR spells it.
QString readableName(const llvm::GlobalValue& global);
/// A sentence or a line in which each mangled `@name` has become `@` and its brief source name.
/// One that has its full source name behind it in brackets is not named twice.
QString withSourceNames(const QString& text);
/// The same for a line of assembly, whose symbols have no `@`.
QString assemblyWithSourceNames(const QString& line);

} // namespace irloom

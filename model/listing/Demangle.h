#pragma once

#include <QString>

namespace llvm {
class GlobalValue;
}

namespace irloom {

/// What a C++, Rust or D symbol was called in its source, such as `Shape::area(int)`. Empty if it is not mangled.
QString demangledName(const llvm::GlobalValue& global);

/// That, or else the name as IR spells it.
QString readableName(const llvm::GlobalValue& global);

} // namespace irloom

#pragma once

#include <QString>

#include <optional>

namespace irloom {

struct Clang {
    QString path;
    /// 0 if it does not say.
    int version = 0;
};

/// The one that `IRLOOM_CLANG` names; or else that of irloom's own LLVM, the newest older one, `clang`, or a newer one.
std::optional<Clang> findClang();
/// With what to install.
std::string whyNoClang();

} // namespace irloom

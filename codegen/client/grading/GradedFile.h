#pragma once

#include <QString>

#include <string>
#include <variant>

namespace irloom {

struct UnreadFile {
    std::string reason;
    /// If not, it is there, but is too large or is no IR.
    bool isUnopened = true;
};

/// C is refused because clang would read whatever it includes, and a pipe because it may never end. For any thread.
std::variant<std::string, UnreadFile> readIr(const QString& path);

} // namespace irloom

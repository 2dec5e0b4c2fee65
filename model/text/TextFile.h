#pragma once

#include <llvm/Support/Error.h>

#include <QString>

#include <string>

namespace irloom {

inline constexpr qint64 largestFile = qint64(256) << 20;

/// The failure of `readFile` for a file over `largestFile`.
class FileTooLarge : public llvm::ErrorInfo<FileTooLarge, llvm::StringError> {
public:
    using ErrorInfo::ErrorInfo;
    static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name
};

/// The bytes of a file, or of standard input for `-`. A failure gives the cause, without the path.
llvm::Expected<std::string> readFile(const QString& path);

/// Replaces the file whole, or leaves it as it was. A stream is written to. A failure gives the cause, without the
/// path.
llvm::Error writeFile(const QString& path, llvm::StringRef bytes);

/// Whether the path is a FIFO, a device, or `-` for standard output.
bool isStream(const QString& path);

} // namespace irloom

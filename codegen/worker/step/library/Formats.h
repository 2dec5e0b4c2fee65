#pragma once

#include "codegen/worker/step/library/Streams.h"

namespace irloom::step {

/// The format of a function like `printf` or `scanf`, and the values that follow it: further arguments, or the
/// `va_list` of a function whose name starts with `v`.
class FormatArguments {
public:
    explicit FormatArguments(const LibraryCall& call);

    const std::string& format() const { return m_format; }
    /// `position` is such as `2$`, or empty for the next.
    void goTo(llvm::StringRef position);
    llvm::APInt next(const FormatPiece& piece, unsigned width, bool isFloat = false);
    Pointer nextPointer(const FormatPiece& piece);

private:
    void checkWidth(const FormatPiece& piece, const llvm::APInt& bits, unsigned width, bool isFloat) const;

    const LibraryCall& m_call;
    unsigned m_first = 0;
    unsigned m_index = 0;
    std::string m_format;
    std::optional<Pointer> m_cursor;
};

/// What a function like `printf` is to write. `onString` hears of each string that it reads, with its size.
std::string formatted(const LibraryCall& call, llvm::function_ref<void(Pointer, std::size_t)> onString = nullptr);

/// Does the work of a function like `scanf`, and gives its result.
void scan(LibraryCall& call, ByteReader reader);

} // namespace irloom::step

#pragma once

#include "codegen/worker/step/library/Library.h"

namespace irloom::step {

/// The stream that an argument names. Any other pointer is undefined behaviour.
FileStream& streamOf(const LibraryCall& call, unsigned argument);
/// By the descriptor that it began with.
FileStream& standardStream(const LibraryCall& call, int descriptor);
/// Null, with `errno` set, if it is not open.
Descriptor* descriptorOf(const LibraryCall& call, int number);

/// Each gives false, with `errno` set, if the descriptor is not open for that.
bool writeTo(const LibraryCall& call, int descriptor, llvm::StringRef bytes);
bool put(const LibraryCall& call, FileStream& stream, llvm::StringRef bytes);
bool flush(const LibraryCall& call, FileStream& stream);

/// What can be read now, which is nothing only at the end. It lasts until the next call.
llvm::StringRef bytesAhead(const LibraryCall& call, const Descriptor& descriptor);
void advance(const LibraryCall& call, Descriptor& descriptor, std::size_t count);

/// What waits in the buffers of streams that lead to the console, with its descriptor there.
std::vector<std::pair<int, std::string>> unflushedOutput(const LibraryState& library);

/// A stream or a string, a byte at a time.
class ByteReader {
public:
    ByteReader(const LibraryCall& call, FileStream& stream);
    ByteReader(const LibraryCall& call, std::string text) : m_call(call), m_text(std::move(text)) {}

    /// Meeting the end marks the stream, as a real read would.
    int peek();
    int get();
    /// Through `last`, or up to `most` bytes.
    std::string read(std::uint64_t most, int last = EOF);
    std::size_t taken() const { return m_taken; }

private:
    const LibraryCall& m_call;
    FileStream* m_stream = nullptr;
    /// Null if the stream cannot be read.
    Descriptor* m_descriptor = nullptr;
    std::string m_text;
    std::size_t m_taken = 0;
};

} // namespace irloom::step

#include "codegen/worker/step/library/Formats.h"

#include <cerrno>

namespace irloom::step {

namespace {

void readLine(LibraryCall& call) {
    if (call.integer(1) <= 0)
        return;
    const std::string line = ByteReader(call, streamOf(call, 2)).read(call.integer(1) - 1, '\n');
    if (line.empty() && call.integer(1) != 1)
        return;
    call.writeString(call.pointer(0), line);
    call.give(call.pointer(0));
}

void readUnboundedLine(LibraryCall& call) {
    const std::string line = ByteReader(call, standardStream(call, 0)).read(-1, '\n');
    if (line.empty())
        return;
    call.writeString(call.pointer(0), line.substr(0, line.find('\n')));
    call.give(call.pointer(0));
}

/// `getline` and `getdelim`, which grow their buffer as glibc does.
void readDelimited(LibraryCall& call, int last, FileStream& stream) {
    constexpr std::uint64_t firstSize = 120;
    if (!call.pointer(0) || !call.pointer(1))
        return call.fail(EINVAL);
    const unsigned sizeBits = call.abi().pointerBits;
    Pointer buffer = call.memory().readPointer(call.pointer(0), call.machine().now(), "the buffer to read into");
    std::uint64_t size = buffer ? call.readInteger(call.pointer(1), sizeBits) : 0;
    if (size == 0)
        buffer = call.allocate(size = firstSize);
    const std::string line = ByteReader(call, stream).read(-1, static_cast<unsigned char>(last));
    if (line.size() >= size)
        buffer = call.reallocate(buffer, size = std::max<std::uint64_t>(2 * size, line.size() + 1));
    call.memory().writePointer(call.pointer(0), buffer);
    call.writeInteger(call.pointer(1), sizeBits, size);
    if (!line.empty())
        call.writeString(buffer, line);
    call.give(line.empty() ? -1 : std::ssize(line));
}

void readItems(LibraryCall& call) {
    const std::string bytes =
        ByteReader(call, streamOf(call, 3)).read(llvm::SaturatingMultiply(call.word(1), call.word(2)));
    call.memory().writeBytes(call.pointer(0), bytes);
    call.give(bytes.empty() ? 0 : bytes.size() / call.word(1));
}

void readDescriptor(LibraryCall& call) {
    Descriptor* descriptor = descriptorOf(call, call.integer(0));
    if (!descriptor || !descriptor->reads)
        return call.fail(EBADF);
    // How much input is at hand differs between a run and its replay. So it waits for all, or for a typed line.
    std::string bytes;
    for (llvm::StringRef ahead; bytes.size() < call.word(2) && !(ahead = bytesAhead(call, *descriptor)).empty();) {
        ahead = ahead.take_front(call.word(2) - bytes.size());
        const std::size_t lineEnd =
            !descriptor->file && call.machine().console().isTyped ? ahead.find('\n') : llvm::StringRef::npos;
        bytes += ahead = ahead.take_front(lineEnd == llvm::StringRef::npos ? lineEnd : lineEnd + 1);
        advance(call, *descriptor, ahead.size());
        if (lineEnd != llvm::StringRef::npos)
            break;
    }
    call.memory().writeBytes(call.pointer(1), bytes);
    call.give(bytes.size());
}

void unread(LibraryCall& call) {
    FileStream& stream = streamOf(call, 1);
    if (call.integer(0) == EOF)
        return call.give(EOF);
    stream.unread += static_cast<char>(call.word(0));
    stream.sawEnd = false;
    call.give(call.integer(0) & 0xFF);
}

} // namespace

void addInputFunctions(LibraryTable& table) {
    table["getchar"] = [](LibraryCall& c) { c.give(ByteReader(c, standardStream(c, 0)).get()); };
    table["getc"] = table["fgetc"] = [](LibraryCall& c) { c.give(ByteReader(c, streamOf(c, 0)).get()); };
    table["ungetc"] = unread;
    table["fgets"] = readLine;
    table["gets"] = readUnboundedLine;
    table["getline"] = [](LibraryCall& c) { readDelimited(c, '\n', streamOf(c, 2)); };
    table["getdelim"] = table["__getdelim"] = [](LibraryCall& c) { readDelimited(c, c.integer(2), streamOf(c, 3)); };
    table["fread"] = readItems;
    table["read"] = readDescriptor;
    table["scanf"] = table["vscanf"] = [](LibraryCall& c) { scan(c, {c, standardStream(c, 0)}); };
    table["fscanf"] = table["vfscanf"] = [](LibraryCall& c) { scan(c, {c, streamOf(c, 0)}); };
    table["sscanf"] = table["vsscanf"] = [](LibraryCall& c) { scan(c, {c, c.string(0)}); };
}

} // namespace irloom::step

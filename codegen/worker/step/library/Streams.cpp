#include "codegen/worker/step/library/Streams.h"

#include <cerrno>

namespace irloom::step {

namespace {

constexpr std::size_t mostFileBytes = 256 << 20;

Descriptor* openFor(const LibraryCall& call, int number, bool Descriptor::* purpose) {
    Descriptor* descriptor = descriptorOf(call, number);
    if (descriptor && !(descriptor->*purpose))
        call.setError(EBADF);
    return descriptor && descriptor->*purpose ? descriptor : nullptr;
}

void writeToFile(const LibraryCall& call, Descriptor& descriptor, llvm::StringRef bytes) {
    std::shared_ptr<std::string>& contents = call.library().files[*descriptor.file];
    if (descriptor.appends)
        descriptor.position = contents->size();
    std::uint64_t total = descriptor.position + bytes.size();
    for (const auto& other : call.library().files)
        total += other == contents ? 0 : other->size();
    if (total > mostFileBytes)
        passLimit(sentence("The program's files passed the stepper's limit of {0} MB.", mostFileBytes >> 20));
    if (contents.use_count() > 1)
        contents = std::make_shared<std::string>(*contents);
    contents->resize(std::max<std::size_t>(contents->size(), descriptor.position + bytes.size()));
    llvm::copy(bytes, contents->data() + descriptor.position);
    descriptor.position += bytes.size();
}

void announce(const LibraryCall& call, const Descriptor& target, llvm::StringRef bytes) {
    if (const auto& onWrite = call.machine().console().onWrite; onWrite && !target.file && target.console == 1)
        onWrite(bytes, call.op());
}

bool deliver(const LibraryCall& call, int descriptor, llvm::StringRef bytes) {
    Descriptor* target = openFor(call, descriptor, &Descriptor::writes);
    if (target && target->file)
        writeToFile(call, *target, bytes);
    else if (target && target->console != Descriptor::nowhere)
        call.machine().console().print(call.library().outputPosition, bytes, target->console);
    return target != nullptr;
}

bool flushFront(const LibraryCall& call, FileStream& stream, std::size_t count) {
    const bool isWritten =
        count == 0 || deliver(call, stream.descriptor, llvm::StringRef(stream.pending).take_front(count));
    stream.pending.erase(0, count);
    stream.hasError |= !isWritten;
    return isWritten;
}

FileStream::Buffering bufferingOf(const LibraryCall& call, const FileStream& stream, const Descriptor& descriptor) {
    const bool showsLines = !descriptor.file && call.machine().console().buffersLines;
    return stream.buffering.value_or(showsLines ? FileStream::Buffering::Lines : FileStream::Buffering::Full);
}

} // namespace

FileStream& streamOf(const LibraryCall& call, unsigned argument) {
    const Pointer pointer = call.pointer(argument);
    const auto found = call.library().streams.find(pointer.address);
    if (found == call.library().streams.end())
        undefinedBehaviour("argument {0} of @{1} is {2}", argument + 1, call.name(),
                           pointer ? "not an open file. Was it closed?"
                                   : "null, and not an open file. Did opening it fail?");
    return found->second;
}

FileStream& standardStream(const LibraryCall& call, int descriptor) {
    const auto found = call.library().streams.find(call.machine().program().stream(descriptor).address);
    if (found == call.library().streams.end())
        undefinedBehaviour("@{0} uses a standard stream that was closed.", call.name());
    return found->second;
}

Descriptor* descriptorOf(const LibraryCall& call, int number) {
    const auto found = call.library().descriptors.find(number);
    if (found != call.library().descriptors.end())
        return &found->second;
    call.setError(EBADF);
    return nullptr;
}

bool writeTo(const LibraryCall& call, int descriptor, llvm::StringRef bytes) {
    if (const Descriptor* target = openFor(call, descriptor, &Descriptor::writes))
        announce(call, *target, bytes);
    return deliver(call, descriptor, bytes);
}

bool put(const LibraryCall& call, FileStream& stream, llvm::StringRef bytes) {
    call.memory().promises().checkMayTouchTheWorld();
    const Descriptor* descriptor = openFor(call, stream.descriptor, &Descriptor::writes);
    if (!descriptor) {
        stream.hasError = true;
        return false;
    }
    announce(call, *descriptor, bytes);
    stream.pending += bytes;
    const FileStream::Buffering buffering = bufferingOf(call, stream, *descriptor);
    const std::size_t size = stream.pending.size();
    if (buffering == FileStream::Buffering::None)
        return flushFront(call, stream, size);
    if (buffering == FileStream::Buffering::Lines && bytes.contains('\n'))
        return flushFront(call, stream, stream.pending.rfind('\n') + 1);
    return flushFront(call, stream, size > stream.capacity ? size - (size % stream.capacity) : 0);
}

bool flush(const LibraryCall& call, FileStream& stream) {
    return flushFront(call, stream, stream.pending.size());
}

llvm::StringRef bytesAhead(const LibraryCall& call, const Descriptor& descriptor) {
    if (descriptor.file)
        return llvm::StringRef(*call.library().files[*descriptor.file]).substr(descriptor.position);
    return descriptor.console == 0 ? call.machine().console().input(call.library().inputPosition) : "";
}

void advance(const LibraryCall& call, Descriptor& descriptor, std::size_t count) {
    call.memory().spendEffort(8 * count);
    (descriptor.file ? descriptor.position : call.library().inputPosition) += count;
}

std::vector<std::pair<int, std::string>> unflushedOutput(const LibraryState& library) {
    std::vector<std::pair<int, std::string>> output;
    for (const FileStream& stream : llvm::make_second_range(library.streams)) {
        const auto found = library.descriptors.find(stream.descriptor);
        if (!stream.pending.empty() && found != library.descriptors.end() && !found->second.file &&
            found->second.console != Descriptor::nowhere)
            output.emplace_back(found->second.console, stream.pending);
    }
    return output;
}

ByteReader::ByteReader(const LibraryCall& call, FileStream& stream)
    : m_call(call), m_stream(&stream), m_descriptor(openFor(call, stream.descriptor, &Descriptor::reads)) {
    call.memory().promises().checkMayTouchTheWorld();
    stream.hasError |= m_descriptor == nullptr;
    flush(call, stream);
    if (!m_descriptor || m_descriptor->file)
        return;
    // A prompt shows before the program waits for its answer.
    for (FileStream& other : llvm::make_second_range(call.library().streams)) {
        const Descriptor* target = other.pending.empty() ? nullptr : descriptorOf(call, other.descriptor);
        if (target && bufferingOf(call, other, *target) == FileStream::Buffering::Lines)
            flush(call, other);
    }
}

int ByteReader::peek() {
    if (!m_stream)
        return m_taken < m_text.size() ? static_cast<unsigned char>(m_text[m_taken]) : EOF;
    if (!m_stream->unread.empty())
        return static_cast<unsigned char>(m_stream->unread.back());
    if (!m_descriptor || m_stream->sawEnd)
        return EOF;
    const llvm::StringRef ahead = bytesAhead(m_call, *m_descriptor);
    m_stream->sawEnd = ahead.empty();
    return ahead.empty() ? EOF : static_cast<unsigned char>(ahead.front());
}

int ByteReader::get() {
    const int byte = peek();
    if (byte == EOF)
        return EOF;
    ++m_taken;
    if (m_stream && !m_stream->unread.empty())
        m_stream->unread.pop_back();
    else if (m_stream)
        advance(m_call, *m_descriptor, 1);
    return byte;
}

std::string ByteReader::read(std::uint64_t most, int last) {
    std::string bytes;
    for (int byte = 0; bytes.size() < most && (byte = get()) != EOF;) {
        bytes += static_cast<char>(byte);
        if (byte == last)
            break;
    }
    return bytes;
}

} // namespace irloom::step

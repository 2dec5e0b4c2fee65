#include "codegen/worker/step/library/Formats.h"

#include <cmath>

namespace irloom::step {

namespace {

/// Gives `result`, or EOF if the stream cannot be written.
void print(LibraryCall& call, FileStream& stream, llvm::StringRef text, std::int64_t result) {
    call.give(put(call, stream, text) ? result : EOF);
}

void printFormatted(LibraryCall& call, FileStream& stream) {
    const std::string text = formatted(call);
    print(call, stream, text, std::ssize(text));
}

void printCharacter(LibraryCall& call, FileStream& stream) {
    print(call, stream, std::string(1, static_cast<char>(call.word(0))), call.integer(0) & 0xFF);
}

void printToMemory(LibraryCall& call, std::uint64_t room) {
    std::vector<std::pair<Address, std::size_t>> sources;
    const std::string text =
        formatted(call, [&](Pointer place, std::size_t size) { sources.emplace_back(place.address, size); });
    for (const auto& [start, size] : sources) {
        if (start < call.word(0) + std::min<std::uint64_t>(room, text.size() + 1) && call.word(0) < start + size)
            undefinedBehaviour("@{0} writes over a string that it also reads.", call.name());
    }
    if (room > 0)
        call.writeString(call.pointer(0), text.substr(0, room - 1));
    call.give(text.size());
}

void printToHeap(LibraryCall& call) {
    const std::string text = formatted(call);
    const Pointer block = call.allocate(text.size() + 1);
    call.writeString(block, text);
    call.memory().writePointer(call.pointer(0), block);
    call.give(text.size());
}

void printToDescriptor(LibraryCall& call, const std::string& bytes) {
    call.memory().promises().checkMayTouchTheWorld();
    call.give(writeTo(call, call.integer(0), bytes) ? std::ssize(bytes) : -1);
}

/// Uninitialised bytes may be written, as the padding of a struct is.
void writeItems(LibraryCall& call) {
    const std::string bytes =
        call.memory().readAnyBytes(call.pointer(0), llvm::SaturatingMultiply(call.word(1), call.word(2)));
    FileStream& stream = streamOf(call, 3);
    call.give(!bytes.empty() && put(call, stream, bytes) ? call.word(2) : 0);
}

void printError(LibraryCall& call) {
    const std::string prefix = call.pointer(0) ? call.string(0) : "";
    put(call, standardStream(call, 2), prefix + (prefix.empty() ? "" : ": ") + std::strerror(call.error()) + "\n");
}

double doubleArgument(const LibraryCall& call) {
    if (call.argument(0, true).getBitWidth() != 64)
        undefinedBehaviour("@{0} takes a double.", call.name());
    return call.real(0).convertToDouble();
}

} // namespace

void addOutputFunctions(LibraryTable& table) {
    table["printf"] = table["vprintf"] = [](LibraryCall& c) { printFormatted(c, standardStream(c, 1)); };
    table["fprintf"] = table["vfprintf"] = [](LibraryCall& c) { printFormatted(c, streamOf(c, 0)); };
    table["dprintf"] = table["vdprintf"] = [](LibraryCall& c) { printToDescriptor(c, formatted(c)); };
    table["sprintf"] = table["vsprintf"] = [](LibraryCall& c) { printToMemory(c, -1); };
    table["snprintf"] = table["vsnprintf"] = [](LibraryCall& c) { printToMemory(c, c.word(1)); };
    table["asprintf"] = table["vasprintf"] = printToHeap;
    table["puts"] = [](LibraryCall& c) {
        const std::string line = c.string(0) + "\n";
        print(c, standardStream(c, 1), line, std::ssize(line));
    };
    table["putchar"] = [](LibraryCall& c) { printCharacter(c, standardStream(c, 1)); };
    table["putc"] = table["fputc"] = [](LibraryCall& c) { printCharacter(c, streamOf(c, 1)); };
    table["fputs"] = [](LibraryCall& c) { print(c, streamOf(c, 1), c.string(0), 1); };
    table["fwrite"] = writeItems;
    table["write"] = [](LibraryCall& c) { printToDescriptor(c, c.memory().readAnyBytes(c.pointer(1), c.word(2))); };
    table["perror"] = printError;
    table["putchard"] = [](LibraryCall& c) {
        put(c, standardStream(c, 1), std::string(1, static_cast<char>(std::lround(std::trunc(doubleArgument(c))))));
        c.give(llvm::APFloat(0.0));
    };
    table["printd"] = [](LibraryCall& c) {
        put(c, standardStream(c, 1), std::to_string(doubleArgument(c)) + "\n");
        c.give(llvm::APFloat(0.0));
    };
}

} // namespace irloom::step

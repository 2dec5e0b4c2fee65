#include "codegen/worker/step/library/Library.h"

#include <llvm/ADT/StringExtras.h>

#include <cstring>

namespace irloom::step {

namespace {

constexpr std::uint64_t noLimit = -1;

char byteAt(const LibraryCall& call, Pointer place) {
    return call.memory().readBytes(place, 1, call.machine().now()).front();
}

/// Reads no further than the first difference, as the real ones need not.
void compare(LibraryCall& call, std::uint64_t most, bool endsAtZero, bool ignoresCase = false) {
    const std::array sides{call.pointer(0), call.pointer(1)};
    const auto byteOf = [&](unsigned side, std::uint64_t offset) {
        const char byte = byteAt(call, sides.at(side) + offset);
        return static_cast<unsigned char>(ignoresCase ? llvm::toLower(byte) : byte);
    };
    for (std::uint64_t offset = 0; offset < most; ++offset) {
        const int first = byteOf(0, offset);
        if (const int difference = first - byteOf(1, offset); difference != 0 || (endsAtZero && first == 0))
            return call.give(difference);
    }
}

/// How far it is to the zero, or to the first byte that is in the set, or that is not.
std::size_t span(const LibraryCall& call, Pointer text, llvm::StringRef set, bool ofMembers) {
    std::size_t length = 0;
    for (char next = 0; (next = byteAt(call, text + length)) != 0 && set.contains(next) == ofMembers;)
        ++length;
    return length;
}

void givePlace(LibraryCall& call, std::size_t offset = 0) {
    call.give(offset == std::string::npos ? Pointer() : call.pointer(0) + offset);
}

void findFirstOf(LibraryCall& call, llvm::StringRef set) {
    const std::size_t offset = span(call, call.pointer(0), set, false);
    givePlace(call, set.contains(byteAt(call, call.pointer(0) + offset)) ? offset : std::string::npos);
}

void findString(LibraryCall& call) {
    const auto textOf = [&](unsigned index) {
        return call.name() == "strcasestr" ? llvm::StringRef(call.string(index)).lower() : call.string(index);
    };
    const std::string text = textOf(0);
    // Unlike std::string::find, this takes linear time.
    const char* found = std::strstr(text.c_str(), textOf(1).c_str());
    givePlace(call, found ? found - text.c_str() : std::string::npos);
}

void copyString(LibraryCall& call, std::size_t offset, const std::string& text) {
    checkApart(call.pointer(0) + offset, call.pointer(1), text.size() + 1);
    call.writeString(call.pointer(0) + offset, text);
    givePlace(call, call.name() == "stpcpy" ? text.size() : 0);
}

void copyPadded(LibraryCall& call) {
    const std::string text = call.string(1, call.word(2));
    call.memory().fill(call.pointer(0), {}, call.word(2));
    call.memory().writeBytes(call.pointer(0), text);
    givePlace(call, call.name() == "stpncpy" ? text.size() : 0);
}

void findByte(LibraryCall& call) {
    const Pointer start = call.pointer(0);
    const auto wanted = static_cast<char>(call.word(1));
    const std::uint64_t size = call.word(2);
    const bool isBackwards = call.name() == "memrchr";
    for (std::uint64_t count = 0; count < size; ++count) {
        if (const std::uint64_t offset = isBackwards ? size - 1 - count : count; byteAt(call, start + offset) == wanted)
            return givePlace(call, offset);
    }
}

/// Ends the token that starts at `token`. Returns where the next may start, or null after the last.
Pointer cutToken(const LibraryCall& call, Pointer token, llvm::StringRef separators) {
    const Pointer end = token + span(call, token, separators, false);
    if (byteAt(call, end) == 0)
        return {};
    call.writeInteger(end, 8, 0);
    return end + 1;
}

void nextToken(LibraryCall& call) {
    const bool hasOwnState = call.name() == "strtok_r";
    Pointer token = call.pointer(0);
    if (!token)
        token = hasOwnState ? call.memory().readPointer(call.pointer(2), call.machine().now(), "the saved place")
                            : call.library().nextToken;
    const std::string separators = call.string(1);
    token = token + span(call, token, separators, true);
    Pointer rest = token;
    if (byteAt(call, token) != 0) {
        rest = cutToken(call, token, separators);
        rest = rest ? rest : token + span(call, token, "", false);
        call.give(token);
    }
    if (hasOwnState)
        call.memory().writePointer(call.pointer(2), rest);
    else
        call.library().nextToken = rest;
}

void separate(LibraryCall& call) {
    const Pointer token = call.memory().readPointer(call.pointer(0), call.machine().now(), "the string to separate");
    if (token)
        call.memory().writePointer(call.pointer(0), cutToken(call, token, call.string(1)));
    call.give(token);
}

void describeError(LibraryCall& call) {
    const std::string text = std::strerror(call.integer(0));
    const Pointer place = call.variable("strerror " + text, text.size() + 1);
    call.writeString(place, text);
    call.give(place);
}

void addMemoryFunctions(LibraryTable& table) {
    table["memcpy"] = table["mempcpy"] = table["memmove"] = [](LibraryCall& c) {
        if (c.name() != "memmove" && c.word(0) != c.word(1))
            checkApart(c.pointer(0), c.pointer(1), c.word(2));
        c.memory().copy(c.pointer(0), c.pointer(1), c.word(2));
        givePlace(c, c.name() == "mempcpy" ? c.word(2) : 0);
    };
    table["memset"] = [](LibraryCall& c) {
        c.memory().fill(c.pointer(0), {c.word(1) & 0xFF}, c.word(2));
        givePlace(c);
    };
    table["memcmp"] = table["bcmp"] = [](LibraryCall& c) { compare(c, c.word(2), false); };
    table["bzero"] = [](LibraryCall& c) { c.memory().fill(c.pointer(0), {}, c.word(1)); };
    table["memchr"] = table["memrchr"] = findByte;
}

} // namespace

void addStringFunctions(LibraryTable& table) {
    addMemoryFunctions(table);
    table["strlen"] = [](LibraryCall& c) { c.give(c.string(0).size()); };
    table["strnlen"] = [](LibraryCall& c) { c.give(c.string(0, c.word(1)).size()); };
    table["strcmp"] = table["strcoll"] = [](LibraryCall& c) { compare(c, noLimit, true); };
    table["strncmp"] = [](LibraryCall& c) { compare(c, c.word(2), true); };
    table["strcasecmp"] = [](LibraryCall& c) { compare(c, noLimit, true, true); };
    table["strncasecmp"] = [](LibraryCall& c) { compare(c, c.word(2), true, true); };
    table["strcpy"] = table["stpcpy"] = [](LibraryCall& c) { copyString(c, 0, c.string(1)); };
    table["strncpy"] = table["stpncpy"] = copyPadded;
    table["strcat"] = [](LibraryCall& c) { copyString(c, c.string(0).size(), c.string(1)); };
    table["strncat"] = [](LibraryCall& c) { copyString(c, c.string(0).size(), c.string(1, c.word(2))); };
    table["strchr"] = [](LibraryCall& c) { findFirstOf(c, std::string(1, static_cast<char>(c.word(1)))); };
    table["strrchr"] = [](LibraryCall& c) { givePlace(c, (c.string(0) + '\0').rfind(static_cast<char>(c.word(1)))); };
    table["strstr"] = table["strcasestr"] = findString;
    table["strpbrk"] = [](LibraryCall& c) { findFirstOf(c, c.string(1)); };
    table["strspn"] = [](LibraryCall& c) { c.give(span(c, c.pointer(0), c.string(1), true)); };
    table["strcspn"] = [](LibraryCall& c) { c.give(span(c, c.pointer(0), c.string(1), false)); };
    table["strtok"] = table["strtok_r"] = nextToken;
    table["strsep"] = separate;
    table["strerror"] = describeError;
}

} // namespace irloom::step

#include "codegen/worker/step/library/Library.h"

#include <cctype>

namespace irloom::step {

namespace {

constexpr std::uint64_t noLimit = -1;

/// Reads no further than the first difference, as the real ones need not.
void compare(LibraryCall& call, std::uint64_t most, bool endsAtZero) {
    const auto byteOf = [&](unsigned argument, std::uint64_t offset) {
        return static_cast<unsigned char>(
            call.memory().readBytes(call.word(argument) + offset, 1, call.machine().now())[0]);
    };
    for (std::uint64_t offset = 0; offset < most; ++offset) {
        const int first = byteOf(0, offset);
        if (const int difference = first - byteOf(1, offset); difference != 0 || (endsAtZero && first == 0))
            return call.give(difference);
    }
}

void givePointer(LibraryCall& call, std::size_t offset = 0) {
    call.give(offset == std::string::npos ? 0 : static_cast<std::int64_t>(call.word(0) + offset));
}

void giveSize(LibraryCall& call, std::size_t size) {
    call.give(static_cast<std::int64_t>(size));
}

void copyString(LibraryCall& call, std::size_t offset, const std::string& text) {
    checkApart(call.word(0) + offset, call.word(1), text.size() + 1);
    call.writeString(call.word(0) + offset, text);
    givePointer(call, call.name() == "stpcpy" ? text.size() : 0);
}

void copyPadded(LibraryCall& call) {
    const std::string text = call.string(1, call.word(2));
    call.memory().fill(call.word(0), {}, call.word(2));
    call.memory().writeBytes(call.word(0), text);
    givePointer(call);
}

void findByte(LibraryCall& call) {
    for (std::uint64_t offset = 0; offset < call.word(2); ++offset) {
        if (call.memory().readBytes(call.word(0) + offset, 1, call.machine().now())[0] ==
            static_cast<char>(call.word(1)))
            return givePointer(call, offset);
    }
}

/// `parse` is like `strtod`. The second argument, if it is not null, learns where the number ends.
void parseNumber(LibraryCall& call, llvm::function_ref<void(const char*, char**)> parse) {
    const std::string text = call.string(0);
    char* end = nullptr;
    parse(text.c_str(), &end);
    if (call.word(1) != 0)
        call.memory().writePointer(call.word(1), call.word(0) + (end - text.c_str()));
}

/// glibc's macros reach a table through a function that gives the address of a pointer into it.
void giveTable(LibraryCall& call, llvm::StringRef bytes, std::size_t offset) {
    Address& pointer = call.library().tables[call.name().str()];
    if (pointer == 0) {
        const Address table = call.memory().allocate(bytes.size(), 8, Object::Kind::Global, nullptr);
        call.memory().writeBytes(table, bytes);
        pointer = call.memory().allocate(8, 8, Object::Kind::Global, nullptr);
        call.memory().writePointer(pointer, table + offset);
    }
    call.give(static_cast<std::int64_t>(pointer));
}

/// Those tables go from -128 to 255.
template <auto Locate>
void characterTable(LibraryCall& call) {
    const auto* zero = *Locate();
    if (call.memory().isBigEndian())
        unsupported("the tables of ctype.h on a big-endian machine");
    giveTable(call, {reinterpret_cast<const char*>(zero - 128), 384 * sizeof(*zero)}, 128 * sizeof(*zero));
}

template <int (*Function)(int)>
void ofCharacter(LibraryCall& call) {
    if (call.integer(0) < -128 || call.integer(0) > 255)
        undefinedBehaviour("{0} is neither a character nor EOF.", call.integer(0));
    call.give(Function(call.integer(0)));
}

void addMemoryFunctions(LibraryTable& table) {
    table["memcpy"] = table["memmove"] = [](LibraryCall& c) {
        if (c.name() == "memcpy" && c.word(0) != c.word(1))
            checkApart(c.word(0), c.word(1), c.word(2));
        c.memory().copy(c.word(0), c.word(1), c.word(2));
        givePointer(c);
    };
    table["memset"] = [](LibraryCall& c) {
        c.memory().fill(c.word(0), {c.word(1) & 0xFF}, c.word(2));
        givePointer(c);
    };
    table["memcmp"] = table["bcmp"] = [](LibraryCall& c) { compare(c, c.word(2), false); };
    table["bzero"] = [](LibraryCall& c) { c.memory().fill(c.word(0), {}, c.word(1)); };
    table["memchr"] = findByte;
}

void addConversions(LibraryTable& table) {
    table["atoi"] = table["atol"] =
        table["atoll"] = [](LibraryCall& c) { c.give(std::strtoll(c.string(0).c_str(), nullptr, 10)); };
    table["atof"] = [](LibraryCall& c) { c.giveReal(std::strtod(c.string(0).c_str(), nullptr)); };
    table["strtol"] = table["strtoll"] = [](LibraryCall& c) {
        parseNumber(c, [&](auto text, auto end) { c.give(std::strtoll(text, end, c.integer(2))); });
    };
    table["strtoul"] = table["strtoull"] = [](LibraryCall& c) {
        parseNumber(c, [&](auto text, auto end) { giveSize(c, std::strtoull(text, end, c.integer(2))); });
    };
    table["strtod"] = table["strtof"] = [](LibraryCall& c) {
        parseNumber(c, [&](auto text, auto end) { c.giveReal(std::strtod(text, end)); });
    };
    for (const auto& [name, handler] : std::initializer_list<std::pair<const char*, LibraryHandler>>{
             {"isalpha", ofCharacter<isalpha>},
             {"isdigit", ofCharacter<isdigit>},
             {"isalnum", ofCharacter<isalnum>},
             {"isspace", ofCharacter<isspace>},
             {"isupper", ofCharacter<isupper>},
             {"islower", ofCharacter<islower>},
             {"ispunct", ofCharacter<ispunct>},
             {"isprint", ofCharacter<isprint>},
             {"iscntrl", ofCharacter<iscntrl>},
             {"isgraph", ofCharacter<isgraph>},
             {"isblank", ofCharacter<isblank>},
             {"isxdigit", ofCharacter<isxdigit>},
             {"toupper", ofCharacter<toupper>},
             {"tolower", ofCharacter<tolower>},
             {"__ctype_b_loc", characterTable<__ctype_b_loc>},
             {"__ctype_toupper_loc", characterTable<__ctype_toupper_loc>},
             {"__ctype_tolower_loc", characterTable<__ctype_tolower_loc>}})
        table[name] = handler;
}

} // namespace

void addStringFunctions(LibraryTable& table) {
    addMemoryFunctions(table);
    addConversions(table);
    table["strlen"] = [](LibraryCall& c) { giveSize(c, c.string(0).size()); };
    table["strnlen"] = [](LibraryCall& c) { giveSize(c, c.string(0, c.word(1)).size()); };
    table["strcmp"] = [](LibraryCall& c) { compare(c, noLimit, true); };
    table["strncmp"] = [](LibraryCall& c) { compare(c, c.word(2), true); };
    table["strcpy"] = table["stpcpy"] = [](LibraryCall& c) { copyString(c, 0, c.string(1)); };
    table["strncpy"] = copyPadded;
    table["strcat"] = [](LibraryCall& c) { copyString(c, c.string(0).size(), c.string(1)); };
    table["strncat"] = [](LibraryCall& c) { copyString(c, c.string(0).size(), c.string(1, c.word(2))); };
    table["strchr"] = [](LibraryCall& c) { givePointer(c, (c.string(0) + '\0').find(static_cast<char>(c.word(1)))); };
    table["strrchr"] = [](LibraryCall& c) { givePointer(c, (c.string(0) + '\0').rfind(static_cast<char>(c.word(1)))); };
    table["strstr"] = [](LibraryCall& c) { givePointer(c, c.string(0).find(c.string(1))); };
    table["strpbrk"] = [](LibraryCall& c) { givePointer(c, c.string(0).find_first_of(c.string(1))); };
    table["strspn"] = [](LibraryCall& c) { giveSize(c, std::strspn(c.string(0).c_str(), c.string(1).c_str())); };
    table["strcspn"] = [](LibraryCall& c) { giveSize(c, std::strcspn(c.string(0).c_str(), c.string(1).c_str())); };
}

} // namespace irloom::step

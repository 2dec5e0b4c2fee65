#include "codegen/worker/step/library/HostNumbers.h"
#include "codegen/worker/step/library/Library.h"

#include <llvm/ADT/StringExtras.h>

#include <cctype>
#include <cerrno>

namespace irloom::step {

// Numbers from text, and the classes of characters.

namespace {

/// Reads no further than a number can reach, so that walking through a long text takes linear time.
std::string textOfNumber(const LibraryCall& call) {
    std::string text;
    for (bool hasBegun = false;;) {
        const char next = call.memory().readBytes(call.pointer(0) + text.size(), 1, call.machine().now()).front();
        const bool isBlank = llvm::isSpace(next);
        if (isBlank ? hasBegun : !llvm::isAlnum(next) && !llvm::StringRef("+-.()_").contains(next))
            return text;
        hasBegun |= !isBlank;
        text += next;
    }
}

/// `parse` is like `strtod`. For the `strto` functions the second argument, unless null, learns where the number ends.
void parseNumber(LibraryCall& call, llvm::function_ref<void(const char*, char**)> parse) {
    const std::string text = textOfNumber(call);
    char* end = const_cast<char*>(text.c_str());
    errno = 0;
    parse(text.c_str(), &end);
    call.setError(errno);
    if (call.name().starts_with("strto") && call.pointer(1))
        call.memory().writePointer(call.pointer(1), call.pointer(0) + (end - text.c_str()));
}

void parseReal(LibraryCall& call) {
    const unsigned bits = call.name() == "strtof" ? 32 : call.name() == "strtold" ? call.abi().longDoubleBits : 64;
    parseNumber(call, [&](const char* text, char** end) {
        if (!withHostFloat(bits, [&]<class Float>(Float) { call.give(fromHost(parseFloat<Float>(text, end))); }))
            unsupported("the long double of " + call.abi().triple.str());
    });
}

/// glibc's macros reach a table, from -128 to 255, through a function that gives the address of a pointer into it.
template <auto Locate>
void characterTable(LibraryCall& call) {
    const auto* zero = *Locate();
    if (call.memory().isBigEndian())
        unsupported("the tables of ctype.h on a big-endian machine");
    const bool isNew = !call.library().variables.contains(std::string_view(call.name()));
    const Pointer pointer = call.variable(call.name(), 8);
    if (isNew) {
        const llvm::StringRef bytes(reinterpret_cast<const char*>(zero - 128), 384 * sizeof(*zero));
        const Pointer table = call.variable(call.name().str() + ".table", bytes.size());
        call.memory().writeBytes(table, bytes);
        call.memory().writePointer(pointer, table + (128 * sizeof(*zero)));
    }
    call.give(pointer);
}

template <int (*Function)(int)>
void ofCharacter(LibraryCall& call) {
    if (call.integer(0) < -128 || call.integer(0) > 255)
        undefinedBehaviour("{0} is neither a character nor EOF.", call.integer(0));
    call.give(Function(call.integer(0)));
}

} // namespace

void addConversionFunctions(LibraryTable& table) {
    table["atoi"] = table["atol"] = table["atoll"] = [](LibraryCall& c) {
        parseNumber(c, [&](auto text, auto end) { c.give(std::strtoll(text, end, 10)); });
    };
    table["strtol"] = table["strtoll"] = table["strtoimax"] = [](LibraryCall& c) {
        parseNumber(c, [&](auto text, auto end) { c.give(std::strtoll(text, end, c.integer(2))); });
    };
    table["strtoul"] = table["strtoull"] = table["strtoumax"] = [](LibraryCall& c) {
        parseNumber(c, [&](auto text, auto end) { c.give(std::strtoull(text, end, c.integer(2))); });
    };
    table["atof"] = table["strtod"] = table["strtof"] = table["strtold"] = parseReal;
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

} // namespace irloom::step

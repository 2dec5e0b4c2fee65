#include "model/catalogue/Library.h"

#include <algorithm>

namespace irloom {

std::span<const LibraryFunction> libraryFunctions() {
    using enum FormatKind;
    static const std::vector<LibraryFunction> functions{
        {"puts", "prints a string and a new line", "i32", {"ptr"}, {0, 1}},
        {"printf", "prints values by a format", "i32", {"ptr"}, {0, 1, Print}},
        {"putchar", "prints one character", "i32", {"i32"}},
        {"getchar", "reads one character, or gives -1", "i32", {}},
        {"scanf", "reads values by a format", "i32", {"ptr"}, {0, 1, Scan}},
        {"malloc", "allocates bytes on the heap", "ptr", {"i64"}},
        {"free", "gives heap memory back", "void", {"ptr"}},
        {"strlen", "counts the bytes before a zero", "i64", {"ptr"}, {0, 1}},
        {"strcmp", "compares two strings", "i32", {"ptr", "ptr"}, {0, 2}},
        {"sqrt", "the square root", "double", {"double"}},
        {"pow", "raises to a power", "double", {"double", "double"}},
        {"sin", "the sine", "double", {"double"}},
        {"cos", "the cosine", "double", {"double"}},
        {"exit", "ends the program with a status", "void", {"i32"}},
        {"abort", "ends the program abnormally", "void", {}},
        {"putchard", "Kaleidoscope's: prints one character", "double", {"double"}},
        {"printd", "Kaleidoscope's: prints a number", "double", {"double"}},
        {"fopen", "opens a file", "ptr", {"ptr", "ptr"}, {0, 2}},
        {"fputs", "writes a string to a file", "i32", {"ptr", "ptr"}, {0, 1}},
        {"perror", "prints why the last call failed", "void", {"ptr"}, {0, 1}},
        {"fprintf", "writes values to a file by a format", "i32", {"ptr", "ptr"}, {1, 1, Print}},
        {"dprintf", "writes values to a descriptor by a format", "i32", {"i32", "ptr"}, {1, 1, Print}},
        {"sprintf", "makes a string by a format", "i32", {"ptr", "ptr"}, {1, 1, Print}},
        {"snprintf", "makes a string of limited size by a format", "i32", {"ptr", "i64", "ptr"}, {2, 1, Print}},
        {"asprintf", "makes a string on the heap by a format", "i32", {"ptr", "ptr"}, {1, 1, Print}},
        {"fscanf", "reads values from a file by a format", "i32", {"ptr", "ptr"}, {1, 1, Scan}},
        {"sscanf", "reads values from a string by a format", "i32", {"ptr", "ptr"}, {0, 2, Scan}},
        {"strcpy", "copies a string", "ptr", {"ptr", "ptr"}, {1, 1}},
        {"strcat", "appends a string", "ptr", {"ptr", "ptr"}, {1, 1}},
        {"strdup", "copies a string to the heap", "ptr", {"ptr"}, {0, 1}},
        {"strchr", "finds a character", "ptr", {"ptr", "i32"}, {0, 1}},
        {"strrchr", "finds a character from the end", "ptr", {"ptr", "i32"}, {0, 1}},
        {"strstr", "finds a string in another", "ptr", {"ptr", "ptr"}, {0, 2}},
        {"atoi", "reads an int from a string", "i32", {"ptr"}, {0, 1}},
        {"atol", "reads a long from a string", "i64", {"ptr"}, {0, 1}},
        {"atoll", "reads a long long from a string", "i64", {"ptr"}, {0, 1}},
        {"atof", "reads a double from a string", "double", {"ptr"}, {0, 1}},
        {"strtol", "reads a long in any base, and says where it ends", "i64", {"ptr", "ptr", "i32"}, {0, 1}},
        {"strtoul", "the same for an unsigned long", "i64", {"ptr", "ptr", "i32"}, {0, 1}},
        {"strtod", "reads a double, and says where it ends", "double", {"ptr", "ptr"}, {0, 1}},
        {"getenv", "looks up a variable of the environment", "ptr", {"ptr"}, {0, 1}},
        {"system", "runs a shell command, in the JIT only", "i32", {"ptr"}, {0, 1}},
    };
    return functions;
}

llvm::StringRef standardLibraryName(llvm::StringRef symbol) {
    if (symbol.consume_front("__isoc99_") || symbol.consume_front("__isoc23_") || symbol.consume_front("_IO_") ||
        symbol.consume_back("_unlocked"))
        return symbol;
    // These take their extra arguments last, or just before a format.
    const bool isChecking = symbol.ends_with("_chk") && (symbol.starts_with("__mem") || symbol.starts_with("__st") ||
                                                         symbol.ends_with("printf_chk") || symbol == "__longjmp_chk");
    return isChecking ? symbol.drop_front(2).drop_back(4) : symbol;
}

const LibraryFunction* findLibraryFunction(llvm::StringRef name) {
    const auto found = std::ranges::find(libraryFunctions(), std::string_view(name), &LibraryFunction::name);
    return found == libraryFunctions().end() ? nullptr : &*found;
}

} // namespace irloom

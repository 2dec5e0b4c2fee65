#include "model/catalogue/Library.h"

namespace irloom {

std::span<const LibraryFunction> libraryFunctions() {
    static const std::vector<LibraryFunction> functions{
        {"puts", "prints a string and a new line", "i32", {"ptr"}},
        {"printf", "prints values by a format", "i32", {"ptr"}, true},
        {"putchar", "prints one character", "i32", {"i32"}},
        {"getchar", "reads one character, or gives -1", "i32", {}},
        {"scanf", "reads values by a format", "i32", {"ptr"}, true},
        {"malloc", "allocates bytes on the heap", "ptr", {"i64"}},
        {"free", "gives heap memory back", "void", {"ptr"}},
        {"strlen", "counts the bytes before a zero", "i64", {"ptr"}},
        {"strcmp", "compares two strings", "i32", {"ptr", "ptr"}},
        {"sqrt", "the square root", "double", {"double"}},
        {"pow", "raises to a power", "double", {"double", "double"}},
        {"sin", "the sine", "double", {"double"}},
        {"cos", "the cosine", "double", {"double"}},
        {"exit", "ends the program with a status", "void", {"i32"}},
        {"abort", "ends the program abnormally", "void", {}},
        {"putchard", "Kaleidoscope's: prints one character", "double", {"double"}},
        {"printd", "Kaleidoscope's: prints a number", "double", {"double"}},
    };
    return functions;
}

} // namespace irloom

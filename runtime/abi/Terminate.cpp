#include "runtime/abi/Terminate.h"

#include "runtime/Primitives.h"
#include "runtime/abi/Bases.h"
#include "runtime/abi/BasicExceptions.h"
#include "runtime/abi/Exceptions.h"

namespace irloom {

struct TypeName {
    const std::type_info* type;
    const char* name;
};

extern "C" {
/// Linking defines it, with each type of the program as C++ spells it. A null type ends it.
extern const TypeName __irloom_type_names[];
extern void* stderr;
int fputs(const char* text, void* stream);
}

namespace {

const char* readableName(const std::type_info& type) {
    for (const TypeName* each = __irloom_type_names; each->type; ++each) {
        if (each->type == &type)
            return each->name;
    }
    return type.name;
}

template <class... Texts>
void printError(Texts... texts) {
    (fputs(texts, stderr), ...);
}

[[noreturn]] void abortWith(const char* before, const char* name, const char* after) {
    constexpr unsigned long longestName = 400;
    const unsigned long length = __builtin_strlen(name);
    char sentence[longestName + 200];
    __builtin_strcpy(sentence, before);
    __builtin_strncat(sentence, name, length < longestName ? length : longestName);
    __irloom_abort(__builtin_strcat(sentence, after));
}

/// It prints what libstdc++ prints.
[[noreturn]] void reportTermination() {
    void* object = currentException();
    if (!object) {
        printError("terminate called without an active exception\n");
        __irloom_abort("The program called std::terminate.");
    }
    const std::type_info& type = typeOfException(object);
    const char* name = readableName(type);
    printError("terminate called after throwing an instance of '", name, "'\n");
    if (convertToBase(type, typeid(std::exception), object))
        printError("  what():  ", static_cast<std::exception*>(object)->what(), "\n");
    abortWith("The program called std::terminate after throwing an exception of type ", name, ".");
}

using TerminateHandler = void (*)();
TerminateHandler terminateHandler = reportTermination;

} // namespace

extern "C" [[noreturn]] void __cxa_pure_virtual() {
    printError("pure virtual method called\n");
    __irloom_abort("The program called a pure virtual function.");
}

extern "C" [[noreturn]] void __cxa_deleted_virtual() {
    printError("deleted virtual method called\n");
    __irloom_abort("The program called a deleted virtual function.");
}

} // namespace irloom

namespace std {

irloom::TerminateHandler get_terminate() noexcept {
    return irloom::terminateHandler;
}

irloom::TerminateHandler set_terminate(irloom::TerminateHandler handler) noexcept {
    const irloom::TerminateHandler previous = irloom::terminateHandler;
    irloom::terminateHandler = handler ? handler : irloom::reportTermination;
    return previous;
}

void terminate() noexcept {
    try {
        irloom::terminateHandler();
    } catch (...) {
        __irloom_abort("The handler of std::terminate threw an exception.");
    }
    __irloom_abort("The handler of std::terminate returned.");
}

} // namespace std

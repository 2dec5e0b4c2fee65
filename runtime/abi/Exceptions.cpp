#include "runtime/abi/Exceptions.h"

#include "runtime/Primitives.h"
#include "runtime/abi/Matching.h"
#include "runtime/abi/Terminate.h"

namespace irloom {
namespace {

#if defined(__APPLE__) && defined(__aarch64__)
using Destructor = void* (*)(void*);
#else
using Destructor = void (*)(void*);
#endif

/// It lies just before a thrown object.
struct alignas(16) Header {
    const std::type_info* type = nullptr;
    Destructor destroy = nullptr;
    long references = 0;
};

/// One throw of an object, until its handler ends. Landing pads get it as the exception. A rethrow makes another.
struct Throw {
    void* object;
    /// As the handler sees it.
    void* converted;
    /// That of the handler around this one.
    Throw* outer;
};

Throw* innermostCaught = nullptr;
int uncaughtCount = 0;

Header& headerOf(void* object) {
    return static_cast<Header*>(object)[-1];
}

void* allocateForThrow(unsigned long size) {
    void* block = __builtin_malloc(size);
    if (!block)
        __irloom_unsupported("throwing an exception with no memory left");
    return block;
}

} // namespace

extern "C" {

void* __cxa_allocate_exception(unsigned long size) noexcept {
    return static_cast<Header*>(allocateForThrow(sizeof(Header) + size)) + 1;
}

void __cxa_free_exception(void* object) noexcept {
    __builtin_free(&headerOf(object));
}

void* __cxa_init_primary_exception(void* object, const std::type_info* type, Destructor destroy) noexcept {
    return &(headerOf(object) = {type, destroy});
}

[[noreturn]] void __cxa_throw(void* object, const std::type_info* type, Destructor destroy) {
    headerOf(object) = {type, destroy};
    throwException(object);
}

[[noreturn]] void __cxa_rethrow() {
    if (!innermostCaught)
        std::terminate();
    throwException(innermostCaught->object);
}

void* __cxa_get_exception_ptr(Throw* thrown) noexcept {
    return thrown->converted;
}

void* __cxa_begin_catch(Throw* thrown) noexcept {
    --uncaughtCount;
    thrown->outer = innermostCaught;
    innermostCaught = thrown;
    return thrown->converted;
}

void __cxa_end_catch() {
    Throw* ended = innermostCaught;
    if (!ended)
        return;
    void* object = ended->object;
    innermostCaught = ended->outer;
    __builtin_free(ended);
    releaseException(object);
}

[[noreturn]] void __cxa_call_unexpected(Throw* thrown) {
    __cxa_begin_catch(thrown);
    std::terminate();
}

const std::type_info* __cxa_current_exception_type() noexcept {
    return innermostCaught ? headerOf(innermostCaught->object).type : nullptr;
}
}

void* currentException() noexcept {
    return innermostCaught ? innermostCaught->object : nullptr;
}

const std::type_info& typeOfException(void* object) noexcept {
    return *headerOf(object).type;
}

void retainException(void* object) noexcept {
    ++headerOf(object).references;
}

void releaseException(void* object) {
    Header& header = headerOf(object);
    if (--header.references > 0)
        return;
    if (header.destroy)
        header.destroy(object);
    __cxa_free_exception(object);
}

/// It is kept out of its callers, which may have cleanups pending.
[[gnu::noinline]] void throwException(void* object) {
    auto* thrown = static_cast<Throw*>(allocateForThrow(sizeof(Throw)));
    thrown->object = object;
    retainException(object);
    ++uncaughtCount;
    unsigned long long cursor = 0;
    for (const void* handler = nullptr; __irloom_next_clause(&cursor, &handler);) {
        thrown->converted = object;
        if (!handler ||
            catches(*static_cast<const std::type_info*>(handler), typeOfException(object), thrown->converted))
            __irloom_unwind(thrown, cursor);
    }
    thrown->converted = object;
    __cxa_begin_catch(thrown);
    std::terminate();
}

} // namespace irloom

namespace std {

int uncaught_exceptions() noexcept {
    return irloom::uncaughtCount;
}

bool uncaught_exception() noexcept {
    return irloom::uncaughtCount > 0;
}

} // namespace std

// Mutexes and `call_once` for a program with one thread. What starts another stays undefined.

#include "runtime/Primitives.h"

#include <pthread.h>

#include <cerrno>
#include <mutex>

namespace irloom {
namespace {

[[noreturn]] void reportDeadlock() {
    __irloom_abort("The program locks a mutex that it holds already, and would wait for ever.");
}

[[noreturn]] void reportStrayUnlock() {
    __irloom_abort("The program unlocks a mutex that it does not hold, which is undefined behaviour.");
}

} // namespace
} // namespace irloom

extern "C" {

char __libc_single_threaded = 1;

int pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes) noexcept {
    if (attributes)
        __irloom_unsupported("the attributes of a mutex");
    *mutex = {};
    return 0;
}

int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept {
    return mutex->__data.__count > 0 ? EBUSY : 0;
}

int pthread_mutex_trylock(pthread_mutex_t* mutex) noexcept {
    if (mutex->__data.__count > 0 && mutex->__data.__kind != PTHREAD_MUTEX_RECURSIVE)
        return EBUSY;
    ++mutex->__data.__count;
    return 0;
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
    if (pthread_mutex_trylock(mutex) == 0)
        return 0;
    if (mutex->__data.__kind == PTHREAD_MUTEX_ERRORCHECK)
        return EDEADLK;
    irloom::reportDeadlock();
}

int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
    if (mutex->__data.__count > 0) {
        --mutex->__data.__count;
        return 0;
    }
    if (mutex->__data.__kind == PTHREAD_MUTEX_NORMAL)
        irloom::reportStrayUnlock();
    return EPERM;
}

int pthread_rwlock_tryrdlock(pthread_rwlock_t* lock) noexcept {
    if (lock->__data.__writers > 0)
        return EBUSY;
    ++lock->__data.__readers;
    return 0;
}

int pthread_rwlock_trywrlock(pthread_rwlock_t* lock) noexcept {
    if (lock->__data.__writers > 0 || lock->__data.__readers > 0)
        return EBUSY;
    ++lock->__data.__writers;
    return 0;
}

int pthread_rwlock_rdlock(pthread_rwlock_t* lock) noexcept {
    return pthread_rwlock_tryrdlock(lock) == 0 ? 0 : EDEADLK;
}

int pthread_rwlock_wrlock(pthread_rwlock_t* lock) noexcept {
    if (lock->__data.__readers > 0)
        irloom::reportDeadlock();
    return pthread_rwlock_trywrlock(lock) == 0 ? 0 : EDEADLK;
}

int pthread_rwlock_unlock(pthread_rwlock_t* lock) noexcept {
    unsigned& holders = lock->__data.__writers > 0 ? lock->__data.__writers : lock->__data.__readers;
    if (holders == 0)
        irloom::reportStrayUnlock();
    --holders;
    return 0;
}

int pthread_once(pthread_once_t* state, void (*function)()) {
    enum { notRun = PTHREAD_ONCE_INIT, underWay, done };
    if (*state == underWay)
        __irloom_abort("A function that is to run once asks for itself, and would wait for ever.");
    if (*state == done)
        return 0;
    struct Attempt {
        ~Attempt() { *state = outcome; }

        pthread_once_t* state;
        pthread_once_t outcome = notRun;
    } attempt{state};
    *state = underWay;
    function();
    attempt.outcome = done;
    return 0;
}
}

namespace std {

__thread void* __once_callable;
__thread void (*__once_call)();

extern "C" void __once_proxy() {
    __once_call();
}

} // namespace std

#pragma once

#include <new>

namespace irloom {

/// Room for an object that is made on request and never destroyed. The library has no static constructors, since the
/// linker would bring them into every program.
template <class T>
struct Immortal {
    template <class... Arguments>
    T* make(Arguments... arguments) {
        return new (bytes) T(arguments...);
    }

    T& operator*() { return *std::launder(reinterpret_cast<T*>(bytes)); }

    alignas(T) unsigned char bytes[sizeof(T)];
};

} // namespace irloom

// The standard lets a machine with no source of entropy use an engine. This one hashes the time with a count.

#include "runtime/Primitives.h"

#include <chrono>
#include <random>

namespace std {

void random_device::_M_init(const string& token) {
    if (token != "default" && token != "/dev/urandom" && token != "/dev/random")
        __irloom_unsupported("a named random device");
}

void random_device::_M_fini() {}

double random_device::_M_getentropy() const noexcept {
    return 0;
}

random_device::result_type random_device::_M_getval() {
    static size_t drawn = 0;
    const auto now = chrono::system_clock::now().time_since_epoch().count();
    return static_cast<result_type>(_Hash_bytes(&now, sizeof now, ++drawn));
}

} // namespace std

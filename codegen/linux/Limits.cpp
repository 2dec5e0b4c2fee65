#include "codegen/linux/Limits.h"

#include <sys/resource.h>
#include <sys/time.h>

#include <algorithm>
#include <array>

namespace irloom::host {

namespace {

int resourceOf(Limit limit) {
    static constexpr std::array resources{RLIMIT_AS, RLIMIT_DATA, RLIMIT_STACK, RLIMIT_CORE};
    return resources.at(static_cast<std::size_t>(limit));
}

} // namespace

std::uint64_t limitOf(Limit limit) {
    rlimit values{};
    getrlimit(resourceOf(limit), &values);
    return values.rlim_cur;
}

void lowerLimit(Limit limit, std::uint64_t most) {
    if (rlimit values{}; getrlimit(resourceOf(limit), &values) == 0) {
        values.rlim_cur = std::min<rlim_t>(values.rlim_cur, most);
        setrlimit(resourceOf(limit), &values);
    }
}

void liftLimit(Limit limit) {
    if (rlimit values{}; getrlimit(resourceOf(limit), &values) == 0) {
        values.rlim_cur = values.rlim_max;
        setrlimit(resourceOf(limit), &values);
    }
}

void limitProcessorTime(std::chrono::milliseconds time) {
    const itimerval timer{.it_value = {time.count() / 1000, time.count() % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace irloom::host

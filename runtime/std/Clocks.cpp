#include <chrono>
#include <ctime>

namespace irloom {
namespace {

std::chrono::nanoseconds readClock(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

} // namespace
} // namespace irloom

namespace std::chrono {

system_clock::time_point system_clock::now() noexcept {
    return time_point(irloom::readClock(CLOCK_REALTIME));
}

steady_clock::time_point steady_clock::now() noexcept {
    return time_point(irloom::readClock(CLOCK_MONOTONIC));
}

} // namespace std::chrono

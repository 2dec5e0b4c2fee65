#pragma once

namespace std {

[[noreturn]] void terminate() noexcept;

} // namespace std

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace irloom {

/// From best to worst.
enum class ProofVerdict : std::uint8_t {
    /// For every input and any number of iterations.
    Proved,
    /// No difference shows within some number of iterations.
    Bounded,
    Unknown,
    Refuted,
};

/// As the command line prints it.
inline std::string_view nameOf(ProofVerdict verdict) {
    return std::array{"proved", "bounded", "unknown", "refuted"}.at(static_cast<std::size_t>(verdict));
}

} // namespace irloom

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace irloom {

enum class DiffStep : std::uint8_t { Keep, Remove, Add };

/// The shortest way from one list of lines to another, each line given by its hash. Between two long lists
/// that have little in common, it is only a way.
std::vector<DiffStep> diffLines(const std::vector<std::size_t>& before, const std::vector<std::size_t>& after);

} // namespace irloom

#pragma once

#include <QStringView>

#include <optional>

namespace irloom {

/// How poorly `text` matches: 0 is best. Nothing unless it holds the letters of `pattern` in order, in any case.
/// A run beats scattered letters, the start of a word beats its middle, and a short text beats a long one.
std::optional<qsizetype> fuzzyCost(QStringView pattern, QStringView text);

} // namespace irloom

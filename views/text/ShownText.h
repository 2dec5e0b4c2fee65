#pragma once

#include <QString>

#include <string>
#include <string_view>
#include <vector>

namespace irloom {

/// The one run in which two texts differ.
struct Difference {
    qsizetype start = 0;
    qsizetype removed = 0;
    qsizetype added = 0;
};

Difference differenceOf(QStringView before, QStringView after);

/// Any bytes as an editor shows them, line for line. CR LF becomes LF, and what cannot be shown becomes U+FFFD.
QString shownText(std::string_view bytes);

/// `bytes`, which show as `before`, changed to show as `after`. Bytes outside the difference stay as they are,
/// and new lines end as the first line does.
std::string withChange(std::string bytes, QStringView before, QStringView after);

/// How to make the shown text of `before` that of `after`: where, and what to put there. Lines that both have are left.
std::vector<std::pair<Difference, QString>> changesBetween(std::string_view before, std::string_view after);

} // namespace irloom

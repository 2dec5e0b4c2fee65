#include "views/navigation/Fuzzy.h"

namespace irloom {

namespace {

constexpr qsizetype midWordCost = 200;
constexpr qsizetype gapCost = 300;

qsizetype costOfStartAt(QStringView text, qsizetype at) {
    return at == 0 || !text[at - 1].isLetterOrNumber() ? 0 : midWordCost;
}

} // namespace

std::optional<qsizetype> fuzzyCost(QStringView pattern, QStringView text) {
    if (pattern.isEmpty())
        return 0;
    qsizetype cost = std::min(text.size(), midWordCost - 1);
    if (const qsizetype run = text.indexOf(pattern, 0, Qt::CaseInsensitive); run >= 0)
        return cost + costOfStartAt(text, run);
    qsizetype next = 0;
    for (const QChar letter : pattern) {
        const qsizetype at = letter.isSpace() ? next - 1 : text.indexOf(letter, next, Qt::CaseInsensitive);
        if (at < 0)
            return std::nullopt;
        if (at > next)
            cost += gapCost + costOfStartAt(text, at);
        next = at + 1;
    }
    return cost + gapCost;
}

} // namespace irloom

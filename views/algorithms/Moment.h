#pragma once

#include "model/algorithms/TraceCursor.h"
#include "views/theme/Theme.h"

#include <QString>

namespace irloom {

/// What is on show of a trace: a step with the state after it or, while a class guesses, with the state before it.
struct Moment {
    const algorithms::TraceCursor& state;
    bool isGuessing = false;

    const algorithms::Trace& trace() const { return state.trace(); }
    std::size_t index() const { return state.index() + (isGuessing ? 1 : 0); }
    const algorithms::TraceStep& step() const { return trace().steps[index()]; }
    /// Why the step was taken, or the question to guess at.
    QString sentence() const;
    /// "3 of 20".
    QString position() const;
};

/// The type in which the parts of a board are set.
struct BoardStyle {
    const Theme& theme;
    int pixels = 13;

    double lineHeight() const { return std::round(pixels * 1.27); }
    QFont font(bool isBold = false) const;
};

/// Registers repeat their inks, so they are also named wherever they are drawn.
QColor inkOfRegister(unsigned number, const Theme& theme);

} // namespace irloom

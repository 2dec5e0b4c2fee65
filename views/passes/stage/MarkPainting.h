#pragma once

#include "codegen/client/FunctionDiff.h"
#include "views/theme/Theme.h"

#include <QPainter>

namespace irloom {

QColor colourOf(Mark mark, const Theme& theme);
/// One character, so that colour is not the only sign.
QString signOf(Mark mark);
/// Tints a row, and puts the mark's sign at its left end.
void paintMark(QPainter& painter, const QRectF& row, Mark mark, const Theme& theme);

} // namespace irloom

#pragma once

#include "views/canvas/widgets/CanvasView.h"
#include "views/widgets/WordTip.h"

namespace irloom {

class Snapshot;

/// The character of a row at `point`. With a snapshot, a name that is shown demangled comes as IR spells it.
PointedWord wordInRow(const CodePainter& code, const Row& row, QPointF origin, QPointF point,
                      const Snapshot* snapshot = nullptr);

/// `explainWords` for the lines of a graph.
void explainWordsOn(CanvasView& view, const Document* document = nullptr);

} // namespace irloom

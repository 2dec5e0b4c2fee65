#pragma once

#include "views/canvas/decoration/BlockNotes.h"
#include "views/canvas/decoration/Legend.h"

#include <memory>
#include <unordered_map>

namespace irloom {

class GraphScene;

/// Something drawn among the blocks, in the scene's coordinates. It names only what the scene shows.
class Figure {
public:
    virtual ~Figure() = default;

    /// Called before the first painting, and whenever blocks have moved. Returns the area that it now takes.
    virtual QRectF place(const GraphScene& scene) = 0;
    /// Under the edges and the blocks. Only `area` is in sight.
    virtual void paintUnder(QPainter& /*painter*/, const GraphScene& /*scene*/, const QRectF& /*area*/) const {}
    /// Over them, and so never where there is code.
    virtual void paintOver(QPainter& /*painter*/, const GraphScene& /*scene*/, const QRectF& /*area*/) const {}
};

/// All that is drawn with a listing besides its code and its edges.
struct Decoration {
    std::unordered_map<BlockId, BlockNotes> notes;
    /// Later ones paint over earlier ones.
    std::vector<std::unique_ptr<Figure>> figures;
    std::vector<LegendEntry> legend;
    /// Plain text to show while the pointer is on a value.
    std::unordered_map<ValueId, QString> cards;
};

} // namespace irloom

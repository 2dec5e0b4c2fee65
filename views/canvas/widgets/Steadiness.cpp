#include "views/canvas/widgets/Steadiness.h"

namespace irloom {
namespace {

/// A block before the change.
struct Stand {
    BlockId id;
    QRectF box;
    /// Where an unfinished glide shows it, from its box.
    QPointF lag;
    std::optional<Place> place;
};

std::vector<Stand> standsIn(const CanvasView& view) {
    std::vector<Stand> stands;
    for (const BlockItem* block : view.graph().blocks())
        stands.push_back({block->id(), block->geometry().rect().translated(block->pos()),
                          view.glide().offsetOf(block->id()), block->listing().place});
    return stands;
}

bool gainedPlaces(const GraphScene& scene, const std::vector<Stand>& stands) {
    const auto placed = std::ranges::count_if(
        scene.blocks(), [](const BlockItem* block) { return block->listing().place.has_value(); });
    return placed > std::ranges::count_if(stands, [&](const Stand& stand) {
               return stand.place && scene.block(stand.id) != nullptr &&
                      scene.block(stand.id)->listing().place == stand.place;
           });
}

/// How far the block that is to stay still has moved in the scene.
QPointF driftOf(Anchor anchor, const GraphScene& scene, const std::vector<Stand>& stands, const QRectF& sight) {
    const auto rank = [&](const Stand& stand) {
        const BlockItem* block = scene.block(stand.id);
        const bool stays = block != nullptr && block->listing().place == stand.place;
        const bool isSeen = stand.box.intersects(sight);
        return std::tuple(!stays, !isSeen, stand.id != anchor.block || !isSeen,
                          (stand.box.center() - sight.center()).manhattanLength());
    };
    const auto held = std::ranges::min_element(stands, {}, rank);
    if (held == stands.end() || std::get<0>(rank(*held)) || gainedPlaces(scene, stands))
        return {};
    const QRectF box = scene.block(held->id)->box();
    return anchor.corner == Qt::TopRightCorner ? box.topRight() - held->box.topRight()
                                               : box.topLeft() - held->box.topLeft();
}

} // namespace

void changeSteadily(CanvasView& view, Anchor anchor, const std::function<void()>& change) {
    const GraphScene& scene = view.graph();
    const std::vector<Stand> stands = standsIn(view);
    const std::uint64_t arrangement = scene.arrangement();
    const QRectF sight = view.visibleArea();
    change();
    if (scene.arrangement() == arrangement)
        return view.updateExtent();
    const QPointF drift = driftOf(anchor, scene, stands, sight);
    view.follow(drift);
    std::unordered_map<BlockId, QPointF> starts;
    for (const Stand& stand : stands) {
        const BlockItem* block = scene.block(stand.id);
        const bool wasPut = block != nullptr && block->listing().place && block->listing().place != stand.place;
        if (block == nullptr || wasPut || (stand.id == anchor.block && anchor.corner == Qt::TopRightCorner))
            continue;
        const QPointF start = stand.box.topLeft() + stand.lag + drift - block->pos();
        if (!start.isNull() && (stand.box.intersects(sight) || block->box().intersects(sight.translated(drift))))
            starts[stand.id] = start;
    }
    view.startGlide(std::move(starts));
}

} // namespace irloom

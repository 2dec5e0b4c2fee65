#include "views/canvas/scene/GraphScene.h"

#include "views/layout/placing/Placement.h"

#include <llvm/ADT/STLExtras.h>

namespace irloom {
namespace {

constexpr double edgeReach = 7;
constexpr double arrowReach = 24;

template <class Map>
Map::mapped_type lookUp(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found == map.end() ? typename Map::mapped_type{} : found->second;
}

bool laysOutAlike(const layout::Graph& a, const layout::Graph& b) {
    const auto node = [](const layout::Node& each) { return std::tie(each.width, each.height, each.place); };
    const auto edge = [](const layout::Edge& each) { return std::tie(each.from, each.to, each.port); };
    return std::ranges::equal(a.nodes, b.nodes, {}, node, node) && std::ranges::equal(a.edges, b.edges, {}, edge, edge);
}

} // namespace

GraphScene::GraphScene(const Theme& theme, QObject* parent) : QGraphicsScene(parent), m_code(theme) {
    // An edit may move every item, and keeping Qt's tree up to date then costs more than scanning does.
    setItemIndexMethod(NoIndex);
}

void GraphScene::show(const FunctionListing& listing, Decoration decoration) {
    showChanges(listing, std::move(decoration));
    update();
}

void GraphScene::showChanges(const FunctionListing& listing, Decoration decoration) {
    const bool hasNewFigures = !m_decoration.figures.empty() || !decoration.figures.empty();
    const std::uint64_t before = m_arrangement;
    m_decoration = std::move(decoration);
    showBlocks(listing);
    arrange();
    if (hasNewFigures && m_arrangement == before) {
        measure();
        update();
    }
}

void GraphScene::arrange() {
    if (layout::Graph wanted = graph(); !laysOutAlike(wanted, m_graph)) {
        m_graph = std::move(wanted);
        const auto start = std::chrono::steady_clock::now();
        m_drawing = layout::layOut(m_graph);
        m_layoutTime = std::chrono::steady_clock::now() - start;
    } else if (m_settled) {
        m_drawing = std::move(*m_settled);
    } else if (!m_isRewired) {
        return;
    }
    m_settled.reset();
    m_isRewired = false;
    applyDrawing();
}

void GraphScene::setCollapsed(const std::vector<BlockId>& blocks, bool collapsed) {
    for (const BlockId id : blocks) {
        if (collapsed)
            m_collapsed.insert(id);
        else
            m_collapsed.erase(id);
        if (BlockItem* item = block(id))
            item->setCollapsed(collapsed);
    }
    arrange();
}

void GraphScene::expandEverything() {
    if (!m_collapsed.empty())
        setCollapsed({m_collapsed.begin(), m_collapsed.end()}, false);
}

void GraphScene::applyDrawing() {
    ++m_arrangement;
    update();
    for (std::size_t i = 0; i < m_blocks.size(); ++i)
        m_blocks[i]->setPos(m_drawing.boxes[i].left, m_drawing.boxes[i].top);
    showEdges();
    measure();
}

void GraphScene::measure() {
    m_bounds = placeFigures();
    for (const BlockItem* item : m_blocks)
        m_bounds |= item->sceneBoundingRect();
    for (const EdgeItem* item : m_edges)
        m_bounds |= item->boundingRect();
    setSceneRect(m_bounds); // Or Qt would measure every item again in each frame of a drag.
}

void GraphScene::showBlocks(const FunctionListing& listing) {
    std::vector<BlockItem*> old = std::exchange(m_blocks, {});
    std::vector<BlockItem*> changed;
    for (const BlockListing& block : listing.blocks) {
        const auto [known, isNew] = m_blockIndex.try_emplace(block.id);
        BlockItem* item = isNew ? nullptr : std::exchange(old[known->second], nullptr);
        m_isRewired |= item == nullptr || known->second != m_blocks.size() || item->listing().ports != block.ports;
        const BlockNotes notes = lookUp(m_decoration.notes, block.id);
        if (item == nullptr) {
            addItem(item = changed.emplace_back(new BlockItem(block, m_code, m_layers, notes)));
            item->setCollapsed(m_collapsed.contains(block.id));
        } else if (item->listing() != block || item->geometry().notes() != notes) {
            forget(*item);
            changed.emplace_back(item)->setListing(block, notes);
        }
        known->second = m_blocks.size();
        m_blocks.push_back(item);
    }
    std::erase(old, nullptr);
    for (const BlockItem* item : old) {
        forget(*item);
        m_blockIndex.erase(item->id());
    }
    qDeleteAll(old);
    for (BlockItem* item : changed) // Last, as a line may have moved here from another block.
        index(*item);
}

void GraphScene::index(BlockItem& item) {
    const BlockListing& block = item.listing();
    for (std::size_t line = 0; line < block.lines.size(); ++line)
        m_lines[block.lines[line].id] = {&item, line};
    if (block.isOpen())
        m_openEnds[block.openEnd] = &item;
}

void GraphScene::forget(const BlockItem& item) {
    for (const LineListing& line : item.listing().lines)
        m_lines.erase(line.id);
    m_openEnds.erase(item.listing().openEnd);
}

void GraphScene::showEdges() {
    auto old = std::exchange(m_edgeById, {});
    m_edges.clear();
    for (const BlockItem* from : m_blocks) {
        for (unsigned port = 0; port < from->listing().ports.size(); ++port) {
            const EdgeId id{from->id(), port};
            EdgeItem* item = std::exchange(old[id], nullptr);
            if (item == nullptr)
                addItem(item = new EdgeItem(id, theme()));
            m_edges.push_back(m_edgeById[id] = item);
            applyRoute(m_edges.size() - 1);
        }
    }
    for (const auto& [id, item] : old)
        delete item;
}

layout::Graph GraphScene::graph() const {
    layout::Graph graph;
    for (const BlockItem* item : m_blocks) {
        const BlockShape& shape = item->geometry();
        const BlockListing& block = item->listing();
        for (std::size_t port = 0; port < block.ports.size(); ++port)
            graph.edges.push_back({graph.nodes.size(), static_cast<layout::Index>(block.ports[port].target),
                                   std::round(shape.portRect(port).center().x())});
        graph.nodes.push_back({shape.rect().width(), shape.rect().height()});
        if (block.place)
            graph.nodes.back().place = {static_cast<double>(block.place->x), static_cast<double>(block.place->y)};
    }
    return graph;
}

void GraphScene::applyRoute(std::size_t edge) {
    const layout::Route& route = m_drawing.routes[edge];
    QPolygonF points;
    for (const auto [x, y] : route.points)
        points.append({x, y});
    const PortListing& port = m_blocks[m_graph.edges[edge].from]->listing().ports[m_edges[edge]->id().successor];
    m_edges[edge]->setRoute(points, port.kind, route.closesLoop);
}

void GraphScene::previewPositions(const std::map<BlockId, QPointF>& positions) {
    if (!m_settled)
        m_settled = m_drawing;
    std::map<layout::Index, layout::Point> corners;
    for (const auto& [id, position] : positions) {
        block(id)->setPos(position);
        corners[m_blockIndex.at(id)] = {position.x(), position.y()};
    }
    for (const layout::Index edge : layout::dragNodes(m_graph, corners, m_drawing))
        applyRoute(edge);
    placeFigures();
}

QRectF GraphScene::placeFigures() {
    QRectF taken;
    for (const auto& figure : m_decoration.figures)
        taken |= figure->place(*this);
    return taken;
}

void GraphScene::paintFigures(QPainter& painter, FigurePass pass, const QRectF& area, double opacity) const {
    for (const auto& figure : m_decoration.figures) {
        painter.save();
        painter.setOpacity(opacity);
        std::invoke(pass, *figure, painter, *this, area);
        painter.restore();
    }
}

void GraphScene::drawBackground(QPainter* painter, const QRectF& area) {
    paintFigures(*painter, &Figure::paintUnder, area);
}

void GraphScene::drawForeground(QPainter* painter, const QRectF& area) {
    paintFigures(*painter, &Figure::paintOver, area);
}

void GraphScene::addLayer(const Layer* layer) {
    m_layers.push_back(layer);
    update();
}

void GraphScene::removeLayer(const Layer* layer) {
    std::erase(m_layers, layer);
    update();
}

BlockItem* GraphScene::block(BlockId id) const {
    const auto found = m_blockIndex.find(id);
    return found == m_blockIndex.end() ? nullptr : m_blocks[found->second];
}

EdgeItem* GraphScene::edge(EdgeId id) const {
    return lookUp(m_edgeById, id);
}

GraphScene::LinePlace GraphScene::line(InstructionId id) const {
    return lookUp(m_lines, id);
}

BlockItem* GraphScene::targetOf(EdgeId id) const {
    if (edge(id) == nullptr)
        return nullptr;
    return m_blocks[static_cast<std::size_t>(block(id.from)->listing().ports[id.successor].target)];
}

BlockItem* GraphScene::blockAround(ValueId id) const {
    if (const LinePlace place = line(id.as<InstructionId>()))
        return place.block;
    BlockItem* open = lookUp(m_openEnds, id.as<InstructionId>());
    return open != nullptr ? open : block(id.as<BlockId>());
}

QRectF GraphScene::rectOf(ValueId blockOrLine) const {
    if (const LinePlace place = line(blockOrLine.as<InstructionId>()))
        return place.block->mapRectToScene(place.block->geometry().lineRect(place.index));
    const BlockItem* item = blockAround(blockOrLine);
    return item != nullptr ? item->box() : QRectF();
}

QRectF GraphScene::headerRect(BlockId id) const {
    const BlockItem* item = block(id);
    return item != nullptr ? item->mapRectToScene(item->geometry().headerRect()) : QRectF();
}

QRectF GraphScene::resultRect(InstructionId id) const {
    const LinePlace place = line(id);
    return place ? place.block->mapRectToScene(place.block->geometry().resultRect(place.index)) : QRectF();
}

QRectF GraphScene::operandRect(OperandSlot slot) const {
    const LinePlace place = line(slot.instruction);
    return place ? place.block->mapRectToScene(place.block->geometry().operandRect(place.index, slot.index)) : QRectF();
}

QRectF GraphScene::successorRect(EdgeId id) const {
    if (edge(id) == nullptr)
        return {};
    const BlockItem* item = block(id.from);
    return item->mapRectToScene(item->geometry().successorRect(item->geometry().lineCount() - 1, id.successor));
}

QRectF GraphScene::portRect(EdgeId id) const {
    const BlockItem* item = block(id.from);
    if (item == nullptr || id.successor >= item->geometry().portCount())
        return {};
    return item->mapRectToScene(item->geometry().portRect(id.successor));
}

Hit GraphScene::hitAt(QPointF point) const {
    for (const BlockItem* block : llvm::reverse(m_blocks))
        if (const QPointF local = point - block->pos(); block->boundingRect().contains(local))
            if (const Hit hit = block->geometry().hitAt(local); hit.isOnBlock())
                return hit;
    const EdgeItem* edge = edgeAt(point);
    if (edge == nullptr)
        return {};
    const bool atEnd = QLineF(point, edge->points().back()).length() <= arrowReach;
    return {
        .part = atEnd ? Hit::Part::EdgeEnd : Hit::Part::Edge, .block = edge->id().from, .index = edge->id().successor};
}

EdgeItem* GraphScene::edgeAt(QPointF point, const std::function<bool(EdgeId)>& accepts) const {
    EdgeItem* nearest = nullptr;
    double least = edgeReach;
    for (EdgeItem* edge : m_edges) {
        if (!edge->boundingRect().contains(point))
            continue;
        if (const double distance = edge->distanceTo(point); distance < least && (!accepts || accepts(edge->id()))) {
            least = distance;
            nearest = edge;
        }
    }
    return nearest;
}

} // namespace irloom

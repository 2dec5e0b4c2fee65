#include "views/passes/stage/DiffGraph.h"

#include "views/canvas/layers/SelectionLayer.h"
#include "views/canvas/widgets/LegendBar.h"
#include "views/canvas/widgets/Steadiness.h"
#include "views/canvas/widgets/WordTips.h"
#include "views/canvas/widgets/ZoomBar.h"
#include "views/passes/stage/MarkPainting.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHelpEvent>
#include <QMouseEvent>
#include <QStyleOptionGraphicsItem>
#include <QTimer>

namespace irloom {

DiffGraph::DiffGraph(const FunctionDiff& difference, const Theme& theme, const QString& name)
    : m_difference(difference), m_scene(theme), m_view(std::make_unique<CanvasView>(m_scene)),
      m_legend(new LegendBar(theme)) {
    m_scene.addLayer(this);
    m_view->setAccessibleName(name);
    m_view->viewport()->setCursor(Qt::OpenHandCursor);
    new ZoomBar(*m_view, theme);
    explainWordsOn(*m_view);
    // The last filter is asked first.
    m_view->viewport()->installEventFilter(this);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_view.get(), 1);
    column->addWidget(m_legend);
}

DiffGraph::~DiffGraph() {
    m_view->viewport()->removeEventFilter(this);
}

void DiffGraph::showListing(FunctionListing listing, const std::string& function) {
    Decoration decoration = m_decorator(listing);
    m_legend->setEntries(decoration.legend);
    m_pointed = {};
    m_scene.setSpotlight({});
    const auto show = [&] { m_scene.show(listing, std::move(decoration)); };
    if (std::exchange(m_function, function) != function || m_scene.blocks().empty()) {
        show();
        m_view->showStart();
    } else {
        changeSteadily(*m_view, {}, show);
    }
    // The view has its size only once it is on show.
    QTimer::singleShot(0, this, [this] {
        if (isVisible() && !m_pointed && !revealAnyOf(litLines()))
            revealChange();
    });
}

void DiffGraph::light(IrOrigin origin) {
    if (std::exchange(m_lit, origin) == origin)
        return;
    revealAnyOf(litLines());
    m_view->viewport()->update();
}

std::vector<InstructionId> DiffGraph::litLines() const {
    std::vector<InstructionId> lines;
    for (const BlockItem* block : m_scene.blocks()) {
        for (const LineListing& line : block->listing().lines) {
            if (isLit(line.id))
                lines.push_back(line.id);
        }
    }
    return lines;
}

/// Returns whether there is any.
bool DiffGraph::revealAnyOf(const std::vector<InstructionId>& lines) {
    const auto isInSight = [this](InstructionId line) {
        return m_view->visibleArea().contains(m_scene.rectOf(line).center());
    };
    if (!lines.empty() && llvm::none_of(lines, isInSight))
        m_view->reveal(m_scene.rectOf(lines.front()));
    return !lines.empty();
}

void DiffGraph::pointAt(InstructionId line) {
    m_pointed = line;
    m_view->reveal(m_scene.rectOf(line));
    m_view->viewport()->update();
}

std::unique_ptr<GraphPlate> DiffGraph::plate(FunctionListing listing, const QString& caption) const {
    Decoration decoration = m_decorator(listing);
    return std::make_unique<GraphPlate>(
        GraphPlate::Contents{
            .listing = std::move(listing), .decoration = std::move(decoration), .layers = {this}, .caption = caption},
        m_scene.theme());
}

/// Overlays know nothing of the blocks that are shown only as removed.
void DiffGraph::aimSpotlight(QPointF point) {
    const Hit hit = m_scene.hitAt(point);
    const ValueId hovered = hit.part == Hit::Part::Header ? ValueId(hit.block) : hit.value;
    const ValueId spotlight = m_difference.markOf(hit.block) == Mark::Removed ? ValueId() : hovered;
    if (spotlight != m_scene.spotlight()) {
        m_scene.setSpotlight(spotlight);
        m_view->viewport()->update();
    }
}

/// The text of each marked line, from its sign on.
std::vector<QRectF> DiffGraph::changedAreas() const {
    std::vector<QRectF> areas;
    for (const BlockItem* block : m_scene.blocks()) {
        for (const LineListing& line : block->listing().lines) {
            if (m_difference.markOf(line.id) == Mark::Same)
                continue;
            QRectF& area = areas.emplace_back(m_scene.rectOf(line.id));
            area.setWidth(
                std::min(area.width(), m_scene.code().widthOf(line.rows.front()) + (2 * BlockShape::padding)));
        }
    }
    return areas;
}

/// Holds on to a change that is in sight, or else goes to the first. Then it moves sideways to show as much of the
/// changes at that height as it can, and their starts before their ends.
void DiffGraph::revealChange() {
    const std::vector<QRectF> changes = changedAreas();
    if (changes.empty()) {
        if (!m_view->visibleArea().intersects(m_scene.bounds()))
            m_view->showStart();
        return;
    }
    const QRectF before = m_view->visibleArea().marginsRemoved(QMarginsF(8, 0, 8, 36) / m_view->zoom());
    QRectF sight = before;
    const auto isLevel = [&sight](const QRectF& area) {
        return area.top() >= sight.top() && area.top() + CodePainter::rowHeight <= sight.bottom();
    };
    const auto seen =
        llvm::find_if(changes, [&](const QRectF& area) { return isLevel(area) && area.intersects(sight); });
    const QRectF held = seen == changes.end() ? changes.front() : *seen;
    if (!isLevel(held))
        sight.moveTop(std::max(held.top() - (sight.height() / 3), m_scene.bounds().top() - CodePainter::rowHeight));
    QRectF all = held;
    for (const QRectF& area : llvm::make_filter_range(changes, isLevel))
        all |= area;
    for (const QRectF& wanted : {all, held})
        sight.moveLeft(std::min(std::max(sight.left(), wanted.right() - sight.width()), wanted.left()));
    if (sight != before)
        m_view->setCamera({m_view->camera().centre + sight.topLeft() - before.topLeft(), m_view->zoom()});
}

bool DiffGraph::eventFilter(QObject* /*watched*/, QEvent* event) {
    // The glossary is of IR, and would explain a word of Machine IR as something else.
    if (event->type() == QEvent::ToolTip)
        return m_difference.isMachineCode(
            m_scene.hitAt(m_view->mapToScene(static_cast<QHelpEvent*>(event)->pos())).line);
    if (event->type() == QEvent::MouseButtonRelease) {
        const QPoint place = static_cast<QMouseEvent*>(event)->pos();
        if (onClick && (place - m_pressedAt).manhattanLength() < QApplication::startDragDistance())
            onClick(m_scene.hitAt(m_view->mapToScene(place)).line);
    }
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseMove)
        return false;
    const auto* mouse = static_cast<QMouseEvent*>(event);
    if (event->type() == QEvent::MouseButtonPress)
        m_pressedAt = mouse->pos();
    const QPoint way = mouse->pos() - std::exchange(m_lastPointer, mouse->pos());
    if (event->type() == QEvent::MouseMove && mouse->buttons() != Qt::NoButton)
        m_view->panBy(way);
    else if (!m_scene.decoration().figures.empty())
        aimSpotlight(m_view->toScene(mouse->globalPosition()));
    return true;
}

void DiffGraph::paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const {
    const Mark mark = m_difference.markOf(block.listing().lines[line].id);
    const QRectF area = block.lineRect(line).adjusted(1, 0, -1, 0);
    if (isLit(block.listing().lines[line].id)) {
        painter.setPen(QPen(m_scene.theme().accent, 1.5));
        painter.setBrush(m_scene.theme().selection);
        painter.drawRect(area.adjusted(1, 1, -1, -1));
    }
    paintMark(painter, area, mark, m_scene.theme());
    if (m_difference.isSpillCode(block.listing().lines[line].id))
        paintSpillTag(painter, block, line);
    // The IR beside the machine code that replaces it is there to be read.
    if (mark != Mark::Removed || m_difference.changesLanguage())
        return;
    painter.setPen(translucent(m_scene.theme().error, 0.7F));
    block.visitRows(line, [&](const Row& row, QPointF origin) {
        const QPointF start = origin + QPointF(0, CodePainter::rowHeight / 2);
        painter.drawLine(start, start + QPointF(m_scene.code().widthOf(row), 0));
    });
}

void DiffGraph::paintSpillTag(QPainter& painter, const BlockShape& block, std::size_t line) const {
    const QColor colour = m_scene.theme().analysis.criticalEdge;
    painter.setPen(colour);
    painter.setBrush(translucent(colour, 0.25F));
    block.visitRows(line, [&](const Row& row, QPointF origin) {
        painter.drawRoundedRect(m_scene.code().rectOf(row, row.spans.back().range, origin), 4, 4);
    });
}

/// From afar a block is only sketched, without its lines' marks. Each is then a band of at least two pixels.
void DiffGraph::paintLinesFromAfar(QPainter& painter, const BlockShape& block) const {
    constexpr double leastLegibleZoom = 0.45;
    const double zoom = QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter.worldTransform());
    for (std::size_t line = 0; zoom < leastLegibleZoom && line < block.lineCount(); ++line) {
        if (const Mark mark = m_difference.markOf(block.listing().lines[line].id); mark != Mark::Same) {
            QRectF band = block.lineRect(line);
            band.setHeight(std::max(band.height(), 2 / zoom));
            painter.fillRect(band, translucent(colourOf(mark, m_scene.theme()), 0.45F));
        }
    }
}

void DiffGraph::paintBlock(QPainter& painter, const BlockShape& block) const {
    paintLinesFromAfar(painter, block);
    if (const GraphScene::LinePlace pointed = m_scene.line(m_pointed);
        pointed && &pointed.block->geometry() == &block) {
        painter.setPen(QPen(m_scene.theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(block.lineRect(pointed.index).adjusted(2, 0, -2, 0));
    }
    const Mark mark = m_difference.markOf(block.listing().id);
    if (mark == Mark::Same)
        return;
    const QColor colour = colourOf(mark, m_scene.theme());
    paintOutline(painter, block, QPen(colour, 1.5, mark == Mark::Removed ? Qt::DashLine : Qt::SolidLine));
    painter.setFont(m_scene.theme().captionFont);
    painter.setPen(colour);
    painter.drawText(block.headerRect().adjusted(0, 0, -BlockShape::padding, 0), Qt::AlignRight | Qt::AlignVCenter,
                     mark == Mark::Removed ? tr("removed") : tr("new"));
}

} // namespace irloom

#include "views/navigation/CallGraphView.h"

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/listing/CallListing.h"
#include "views/canvas/widgets/Minimap.h"
#include "views/canvas/widgets/Steadiness.h"
#include "views/canvas/widgets/ZoomBar.h"
#include "views/widgets/Labels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>

namespace irloom {

CallGraphView::CallGraphView(const Document& document, const Selection& selection, const Theme& theme, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_scene(theme),
      m_view(std::make_unique<CanvasView>(m_scene)), m_note(plainLabel({}, StyleRole::Muted)) {
    m_scene.addLayer(this);
    m_note->setObjectName("callGraphNote");
    m_note->setContentsMargins(14, 4, 14, 4);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_note);
    column->addWidget(m_view.get(), 1);
    new ZoomBar(*m_view, m_scene.theme());
    new Minimap(*m_view);
    m_view->setAccessibleName(tr("Call graph"));
    m_view->setPlaceholder(tr("The module has no functions."));
    m_view->installEventFilter(this);
    m_view->viewport()->installEventFilter(this);
    setFocusProxy(m_view.get());
    connect(&document, &Document::changed, this, &CallGraphView::refresh);
    connect(&selection, &Selection::functionChanged, this, &CallGraphView::refresh);
}

CallGraphView::~CallGraphView() {
    m_view->removeEventFilter(this);
    m_view->viewport()->removeEventFilter(this);
}

std::unique_ptr<GraphPlate> CallGraphView::plate() const {
    FunctionListing graph = listCalls(m_document.snapshot(), m_grown).graph;
    graph.name = tr("Call graph");
    graph.signature = uniformRow(graph.name, TokenKind::Comment);
    return std::make_unique<GraphPlate>(GraphPlate::Contents{.listing = std::move(graph), .layers = {this}},
                                        m_scene.theme());
}

void CallGraphView::showEvent(QShowEvent* /*event*/) {
    if (m_isOutdated)
        refresh();
}

bool CallGraphView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_view.get())
        return event->type() == QEvent::KeyPress && followKey(static_cast<QKeyEvent*>(event)->key());
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse)
        followMouse(*mouse);
    return mouse != nullptr;
}

void CallGraphView::paintBlock(QPainter& painter, const BlockShape& block) const {
    if (block.listing().id != m_current)
        return;
    painter.setPen(QPen(m_scene.theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(block.rect(), BlockItem::cornerRadius, BlockItem::cornerRadius);
}

void CallGraphView::refresh() {
    m_isOutdated = !isVisible();
    if (m_isOutdated)
        return;
    if (m_grown.empty() || m_grown.front() != m_selection.function())
        m_grown = {m_selection.function()};
    showCalls();
    m_view->setNotice(m_document.textError() ? tr("The text has an error. This is the last graph that it gave.") : "");
    m_view->fit();
    constexpr double leastLegibleZoom = 0.6;
    if (m_view->zoom() < leastLegibleZoom)
        m_view->setCamera({m_scene.rectOf(m_selection.function().as<BlockId>()).center(), leastLegibleZoom});
    setCurrent(m_selection.function().as<BlockId>());
}

void CallGraphView::showCalls() {
    const CallListing calls = listCalls(m_document.snapshot(), m_grown);
    m_scene.show(calls.graph);
    m_note->setText(tr("%1 of %2 functions. Click one to add its callers and callees, or double-click to open it.")
                        .arg(calls.graph.blocks.size())
                        .arg(calls.total));
}

/// The function stays under the pointer, which may be about to click again.
void CallGraphView::grow(BlockId block) {
    m_current = block;
    m_grown.push_back(block.as<FunctionId>());
    changeSteadily(*m_view, {block}, [this] { showCalls(); });
    m_scene.update();
}

/// A drag pans, a click grows the graph, and a double click opens.
void CallGraphView::followMouse(const QMouseEvent& event) {
    const QPointF at = event.globalPosition();
    const Hit hit = m_scene.hitAt(m_view->toScene(at));
    m_view->viewport()->setCursor(hit.isOnBlock() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (event.type() == QEvent::MouseButtonPress)
        m_pressedAt = at;
    else if (event.type() == QEvent::MouseMove && event.buttons() != Qt::NoButton)
        m_view->panBy(at - m_draggedTo);
    m_draggedTo = at;
    const bool isClick = event.type() == QEvent::MouseButtonRelease && event.button() == Qt::LeftButton &&
                         (at - m_pressedAt).manhattanLength() < QApplication::startDragDistance();
    if (event.type() == QEvent::MouseButtonDblClick && hit.isOnBlock())
        Q_EMIT chosen(hit.block.as<FunctionId>());
    else if (isClick && hit.isOnBlock() && isVisible())
        grow(hit.block);
}

bool CallGraphView::followKey(int key) {
    static const std::map<int, QPointF> arrows{
        {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}, {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}};
    if (arrows.contains(key))
        moveTowards(arrows.at(key));
    else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_current)
        Q_EMIT chosen(m_current.as<FunctionId>());
    else if (key == Qt::Key_Space && m_current)
        grow(m_current);
    else
        return false;
    return true;
}

void CallGraphView::moveTowards(QPointF direction) {
    const QPointF from = m_scene.headerRect(m_current).center();
    BlockId nearest = m_current;
    double least = std::numeric_limits<double>::max();
    for (const BlockItem* block : m_scene.blocks()) {
        const QPointF way = m_scene.headerRect(block->id()).center() - from;
        const double ahead = QPointF::dotProduct(way, direction);
        const double aside = way.manhattanLength() - ahead;
        if (const double cost = ahead + (3 * aside); ahead > 0 && cost < least) {
            least = cost;
            nearest = block->id();
        }
    }
    setCurrent(nearest);
}

void CallGraphView::setCurrent(BlockId block) {
    m_current = block;
    m_view->reveal(m_scene.rectOf(block));
    m_scene.update();
}

} // namespace irloom

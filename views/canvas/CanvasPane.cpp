#include "views/canvas/CanvasPane.h"

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/listing/Demangle.h"
#include "views/canvas/widgets/EdgeEndsLayer.h"
#include "views/canvas/widgets/HoverCard.h"
#include "views/canvas/widgets/LegendBar.h"
#include "views/canvas/widgets/Minimap.h"
#include "views/canvas/widgets/WordTips.h"
#include "views/canvas/widgets/ZoomBar.h"
#include "views/gestures/PointerInput.h"
#include "views/gestures/context/Questions.h"
#include "views/gestures/drags/PaletteDrag.h"
#include "views/gestures/drags/WireDrag.h"
#include "views/navigation/CallGraphView.h"
#include "views/theme/ApplicationStyle.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QStackedLayout>

namespace irloom {
namespace {

constexpr int dragPollMs = 100;

} // namespace

CanvasPane::CanvasPane(Document& document, Selection& selection, const Theme& theme, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_scene(theme), m_selectionLayer(m_scene.code()),
      m_problemLayer(m_scene.theme()), m_view(std::make_unique<CanvasView>(m_scene)),
      m_edgeEnds(std::make_unique<EdgeEndsLayer>(*m_view)),
      m_signatureBar(std::make_unique<SignatureBar>(m_scene.code(), m_selectionLayer)),
      m_context(document, selection, m_scene, *m_view, *m_signatureBar), m_runner(m_context), m_actions(m_context),
      m_input(std::make_unique<PointerInput>(m_context, m_runner, m_actions, m_problemLayer)),
      m_callGraph(std::make_unique<CallGraphView>(document, selection, theme)) {
    m_scene.addLayer(&m_selectionLayer);
    m_scene.addLayer(&m_problemLayer);
    m_scene.addLayer(m_edgeEnds.get());
    buildLayout();
    connectInput();
    connect(&document, &Document::changed, this, &CanvasPane::followDocument);
    connect(&selection, &Selection::functionChanged, this, &CanvasPane::showFunction);
    connect(&selection, &Selection::changed, this, &CanvasPane::showSelection);
    connect(&selection, &Selection::revealed, this, &CanvasPane::reveal);
    afterThemeChange(*this, [this] {
        if (!m_scene.decoration().legend.empty())
            redecorate();
    });
    m_redecoration.setSingleShot(true);
    connect(&m_redecoration, &QTimer::timeout, this, &CanvasPane::redecorate);
    m_problemLayer.setProblems(document.problems());
    showNotice();
    showFunction();
}

CanvasPane::~CanvasPane() {
    m_view->viewport()->removeEventFilter(this);
    m_runner.cancel();
}

void CanvasPane::buildLayout() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* header = new QHBoxLayout;
    header->addWidget(m_signatureBar.get(), 1);
    header->addWidget(m_switch = new GraphSwitch(m_scene.theme()));
    column->addLayout(header);
    column->addLayout(m_graphs = new QStackedLayout, 1);
    column->addWidget(m_legend = new LegendBar(m_scene.theme()));
    m_graphs->addWidget(m_view.get());
    m_graphs->addWidget(m_callGraph.get());
    new ZoomBar(*m_view, m_scene.theme());
    new Minimap(*m_view);
    m_card = new HoverCard(*m_view);
    explainWordsOn(*m_view, &m_document);
    explainWords(*m_signatureBar, &m_document, [this](QPoint point) { return m_signatureBar->wordAt(point); });
    m_view->setAccessibleName(tr("Control flow graph"));
    setFocusProxy(m_view.get());
}

void CanvasPane::connectInput() {
    connect(&m_context, &CanvasContext::hinted, this, &CanvasPane::hinted);
    connect(&m_context, &CanvasContext::refused, this, &CanvasPane::refused);
    connect(&m_context, &CanvasContext::collapsedChanged, this, &CanvasPane::showSelection);
    connect(m_input.get(), &PointerInput::hovered, this, &CanvasPane::showHover);
    connect(m_callGraph.get(), &CallGraphView::chosen, this, &CanvasPane::nameChosen);
    connect(m_switch, &GraphSwitch::chosen, this, [this](GraphKind kind) {
        showGraph(kind);
        setFocus();
    });
    m_view->viewport()->installEventFilter(this);
}

/// Ctrl+click on a name that a line uses follows it. Elsewhere on the line it extends the selection.
bool CanvasPane::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove) {
        const QPoint pointer = static_cast<QMouseEvent*>(event)->globalPosition().toPoint();
        m_edgeEnds->movePointer(pointer);
        m_card->movePointer(pointer);
    }
    const auto* press = event->type() == QEvent::MouseButtonPress ? static_cast<QMouseEvent*>(event) : nullptr;
    if (!press || press->button() != Qt::LeftButton || press->modifiers() != Qt::ControlModifier)
        return false;
    const Hit hit = m_scene.hitAt(m_view->toScene(press->globalPosition()));
    if (!hit.line || !hit.value || hit.part == Hit::Part::Result)
        return false;
    m_selection.select(hit.line);
    Q_EMIT nameChosen(hit.value);
    return true;
}

GraphKind CanvasPane::graphKind() const {
    return static_cast<GraphKind>(m_graphs->currentIndex());
}

void CanvasPane::showGraph(GraphKind kind) {
    const bool hadFocus = hasFocus();
    m_graphs->setCurrentIndex(static_cast<int>(kind));
    m_switch->setKind(kind);
    m_legend->setVisible(kind == GraphKind::ControlFlow);
    setFocusProxy(m_graphs->currentWidget());
    if (hadFocus)
        setFocus();
}

void CanvasPane::setDetail(Detail detail) {
    if (std::exchange(m_detail, detail) == detail)
        return;
    m_runner.cancel();
    const bool showedStart = m_view->showsStart();
    m_context.changeSteadily([this] { showListing(); });
    if (showedStart || !m_view->visibleArea().intersects(m_scene.bounds()))
        m_view->showStart();
    m_context.reveal(m_selection.current());
}

void CanvasPane::redecorate() {
    if (m_runner.isRunning())
        return m_redecoration.start(dragPollMs);
    const Hit hover = m_hover;
    if (m_view->showsStart()) {
        showListing();
        m_view->showStart();
    } else {
        m_context.changeSteadily([this] { showListing(); });
    }
    showHover(hover);
}

void CanvasPane::reveal(ValueId value) {
    if (m_document.snapshot().functionOf(value) == m_shownFunction)
        showGraph(GraphKind::ControlFlow);
    m_context.reveal(value);
}

void CanvasPane::setSourceNotice(const QString& notice) {
    m_sourceNotice = notice;
    showNotice();
}

void CanvasPane::showNotice() {
    const auto& error = m_document.textError();
    if (!error || m_document.snapshot().module().empty())
        return m_view->setNotice(m_sourceNotice);
    const QString place = error->location ? tr("Line %1 of the text").arg(error->location.line) : tr("The text");
    m_view->setNotice(tr("This is the last good graph. %1 has an error: %2")
                          .arg(place, QString::fromStdString(error->message).simplified()));
}

void CanvasPane::beginDrag(const PaletteItem& item) {
    showGraph(GraphKind::ControlFlow);
    m_runner.start(std::make_unique<PaletteDrag>(m_context, item));
}

void CanvasPane::beginDrag(ValueId value) {
    m_runner.start(std::make_unique<WireDrag>(m_context, value));
}

void CanvasPane::dragTo(QPoint globalPos) {
    m_runner.moveTo(globalPos);
}

void CanvasPane::drop(QPoint globalPos) {
    m_runner.finish(globalPos);
}

void CanvasPane::insertAtSelection(const PaletteItem& item) {
    if (m_scene.blocks().empty()) {
        Q_EMIT refused(tr("Add a function first: instructions live in its blocks."));
        return;
    }
    const GraphScene::LinePlace line = m_scene.line(m_selection.current().as<InstructionId>());
    const BlockItem* block = m_context.currentBlock() != nullptr ? m_context.currentBlock() : m_scene.blocks().front();
    const std::size_t wish = line ? line.index + 1 : block->geometry().lineCount();
    insertFromPalette(m_context, item, positionAt(block->listing(), snapped(block->listing(), wish, item.isPhi())));
}

void CanvasPane::followDocument(const Change& change) {
    m_runner.cancel();
    if (m_problemLayer.setProblems(m_document.problems()))
        repaintAll();
    showNotice();
    if (m_shownRevision != m_document.revision() && change.touches(m_shownFunction))
        showEdit(change);
    else
        showSelection();
    const bool wasLoaded = !m_document.canUndo() && !m_document.canRedo();
    if (wasLoaded) {
        m_cameras.clear();
        m_scene.expandEverything();
        m_view->endGlide();
        m_view->showStart();
    }
}

/// A new block is brought into sight, with the whole graph if that has only just grown too wide. Another text, as from
/// the compiler, leaves the view where it is.
void CanvasPane::showEdit(const Change& change) {
    std::unordered_set<BlockId> known;
    for (const BlockItem* block : m_scene.blocks())
        known.insert(block->id());
    const bool wasWhole = m_view->visibleArea().contains(m_scene.bounds());
    m_context.changeSteadily([this] { showListing(); });
    if (change.extent == Change::Extent::Module)
        return;
    QRectF fresh;
    for (const BlockItem* block : m_scene.blocks()) {
        if (!known.contains(block->id()))
            fresh |= block->box();
    }
    const bool outgrew = wasWhole && m_scene.bounds().width() > m_view->visibleArea().width();
    if (!fresh.isEmpty() && outgrew && m_view->isLegibleWhole())
        m_view->fit();
    m_view->reveal(fresh);
}

void CanvasPane::showFunction() {
    m_runner.cancel();
    if (m_shownFunction)
        m_cameras[m_shownFunction] = m_view->camera();
    m_shownFunction = m_selection.function();
    m_view->endGlide();
    showListing();
    m_view->updateExtent();
    const auto known = m_cameras.find(m_shownFunction);
    if (known != m_cameras.end())
        m_view->setCamera(known->second);
    if (known == m_cameras.end() || !m_view->visibleArea().intersects(m_scene.bounds()))
        m_view->showStart();
}

void CanvasPane::showListing() {
    const FunctionListing& listing = m_listings.list(m_document.snapshot(), m_shownFunction, m_detail);
    m_shownRevision = m_document.revision();
    m_scene.showChanges(listing, m_decorator ? m_decorator(listing) : Decoration());
    m_legend->setEntries(m_scene.decoration().legend);
    m_view->setPlaceholder(m_document.textError() ? tr("The text does not parse. The problems list says why.")
                                                  : tr("Add a function to start its graph."));
    const llvm::Function* function = m_document.snapshot().find(m_shownFunction);
    const QString sourceName = function ? demangledName(*function) : QString();
    const bool isSaid = sourceName.isEmpty() || listing.comments.contains("; " + sourceName);
    m_signatureBar->setSignature(listing.signature,
                                 (isSaid ? QStringList() : QStringList{"; " + sourceName}) + listing.comments);
    showHover({});
    showSelection();
}

void CanvasPane::showSelection() {
    std::unordered_set<BlockId> framed;
    for (const ValueId value : m_selection.values())
        if (const BlockItem* block = m_scene.blockAround(value))
            framed.insert(block->id());
    if (m_selectionLayer.setSelected({m_selection.values().begin(), m_selection.values().end()}, std::move(framed)))
        repaintAll();
    if (m_problemLayer.showPathOf(m_selection.current()))
        repaintAll();
    for (EdgeItem* edge : m_scene.edges()) {
        const BlockItem* target = m_problemLayer.hasPath() ? m_scene.targetOf(edge->id()) : nullptr;
        edge->setChosen(edge->id() == m_selection.edge());
        edge->setFaulty(target && m_problemLayer.isOnPath(edge->id().from, target->id()));
    }
    m_actions.updateEnabled();
    aimSpotlight();
}

void CanvasPane::showHover(const Hit& hit) {
    m_selectionLayer.setHover(hit);
    m_edgeEnds->setHover(hit);
    m_card->setHover(hit);
    if (std::exchange(m_hover, hit) != hit)
        repaintAll();
    aimSpotlight();
}

void CanvasPane::aimSpotlight() {
    const ValueId hovered = m_hover.part == Hit::Part::Header ? ValueId(m_hover.block) : m_hover.value;
    const ValueId spotlight = hovered ? hovered : m_selection.current();
    if (spotlight == m_scene.spotlight())
        return;
    m_scene.setSpotlight(spotlight);
    repaintAll();
}

/// For a change to a layer, which may show anywhere.
void CanvasPane::repaintAll() {
    m_view->viewport()->update();
    m_signatureBar->update();
}

} // namespace irloom

#include "views/step/LinkedStage.h"

#include "views/canvas/layers/SelectionLayer.h"
#include "views/canvas/widgets/WordTips.h"
#include "views/canvas/widgets/ZoomBar.h"
#include "views/widgets/Labels.h"

#include <QLabel>
#include <QMouseEvent>
#include <QVBoxLayout>

namespace irloom {

LinkedStage::LinkedStage(Stepper& stepper, const Theme& theme)
    : m_stepper(stepper), m_scene(theme), m_view(std::make_unique<CanvasView>(m_scene)), m_heading(plainLabel({})) {
    setObjectName("linkedStage");
    m_heading->setObjectName("linkedHeading");
    m_heading->setFont(theme.codeFont);
    m_heading->setContentsMargins(12, 6, 8, 6);
    m_heading->setWordWrap(false);
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_scene.addLayer(this);
    m_view->setAccessibleName(tr("Graph of a linked function"));
    // The overlay's filter comes later, and so is asked first.
    m_view->viewport()->installEventFilter(this);
    m_overlay = std::make_unique<StepOverlay>(*m_view, stepper, StepOverlay::Side::Elsewhere);
    new ZoomBar(*m_view, theme);
    explainWordsOn(*m_view);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_heading);
    column->addWidget(m_view.get(), 1);
    connect(&stepper, &Stepper::changed, this, &LinkedStage::refresh);
}

LinkedStage::~LinkedStage() {
    m_view->viewport()->removeEventFilter(this);
}

QString LinkedStage::homeName() const {
    const std::string home = m_stepper.home().value_or("");
    return home.empty() ? tr("irloom's library") : QString::fromStdString(home);
}

void LinkedStage::refresh() {
    if (!m_stepper.home()) {
        m_shown.reset();
        m_revealed = {};
        return;
    }
    const std::pair function(*m_stepper.home(), m_stepper.graph().id);
    if (std::exchange(m_shown, function) != function) {
        m_heading->setText(tr("In %1:  %2").arg(homeName(), m_stepper.graph().signature.text));
        m_heading->setToolTip(plainToolTip(m_heading->text()));
        m_scene.show(m_stepper.graph());
        m_view->showStart();
        m_revealed = {};
    }
    if (std::exchange(m_revealed, m_stepper.current()) != m_stepper.current())
        m_view->reveal(m_scene.rectOf(m_revealed));
    m_scene.update();
}

std::unique_ptr<GraphPlate> LinkedStage::plate() const {
    GraphPlate::Contents contents{.listing = m_stepper.graph(), .caption = homeName()};
    contents.decoration.figures.push_back(m_overlay->figure());
    return std::make_unique<GraphPlate>(std::move(contents), m_scene.theme());
}

/// Only now has it the size by which to scroll.
void LinkedStage::showEvent(QShowEvent* /*event*/) {
    m_shown.reset();
    refresh();
}

bool LinkedStage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseMove)
        return false;
    const auto* mouse = static_cast<QMouseEvent*>(event);
    const QPoint way = mouse->pos() - std::exchange(m_lastPointer, mouse->pos());
    if (event->type() == QEvent::MouseButtonPress)
        m_stepper.selectInGraph(m_scene.hitAt(m_view->toScene(mouse->globalPosition())).line);
    else if (mouse->buttons() != Qt::NoButton)
        m_view->panBy(way);
    return true;
}

void LinkedStage::paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const {
    if (block.listing().lines[line].id == m_stepper.selectedLine().id)
        paintPatch(painter, block.lineRect(line).adjusted(5, 0, -5, 0), m_scene.theme().selection);
}

} // namespace irloom

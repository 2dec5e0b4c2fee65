#include "views/prove/SteppedSide.h"

#include "model/listing/Lister.h"
#include "model/text/Directives.h"
#include "views/canvas/widgets/WordTips.h"
#include "views/canvas/widgets/ZoomBar.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>

namespace irloom {

SteppedSide::SteppedSide(const QString& title, RunJob call, const Theme& theme, TrialReader& reader, WorkerPool& pool)
    : m_editor(theme), m_stepper(m_editor, m_links, pool), m_scene(theme), m_slider(new QSlider(Qt::Horizontal)),
      m_status(plainLabel({})) {
    QLabel* heading = plainLabel(title);
    heading->setFont(theme.codeFont);
    heading->setMinimumWidth(1);
    heading->setContentsMargins(8, 0, 8, 0);
    m_status->setObjectName("sideStatus");
    m_status->setMinimumWidth(1);
    m_slider->setAccessibleName(tr("Moment of this run"));
    m_slider->setToolTip(tr("Move through this run alone"));
    m_slider->setFixedWidth(90);
    m_view.setAccessibleName(title);
    m_view.setDragMode(QGraphicsView::ScrollHandDrag);
    new ZoomBar(m_view, theme);
    explainWordsOn(m_view);

    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(8, 0, 8, 2);
    foot->addWidget(m_status, 1);
    foot->addWidget(m_slider);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(heading);
    column->addWidget(&m_view, 1);
    column->addLayout(foot);

    connect(&m_stepper, &Stepper::changed, this, &SteppedSide::refresh);
    connect(m_slider, &QSlider::valueChanged, &m_stepper, &Stepper::goTo);
    m_editor.document().setTrialReader(&reader);
    std::string bytes = std::move(call.source);
    m_trial = reader.tryReading(std::move(bytes), std::bind_front(&SteppedSide::begin, this, std::move(call)));
    refresh();
}

void SteppedSide::begin(RunJob call, TrialResult tried) {
    if (tried.fatal)
        return m_stepper.stop(QString::fromStdString(tried.fatal->message));
    // A proof knows nothing of linked files. The lines stay, since messages count them.
    const auto blank = [](llvm::StringRef) { return std::string(); };
    m_editor.document().replaceText(withDirectivesChanged(tried.upgradedText.value_or(tried.text), blank), "Read");
    m_links.whenReady([this, call = std::move(call)] { m_stepper.start(call, {}, Stepper::Start::AtBeginning); });
}

void SteppedSide::refresh() {
    m_status->setText(status());
    const std::optional<StepView>& view = m_stepper.view();
    m_slider->setEnabled(view.has_value());
    if (!view)
        return;
    // Past the last `ret` there is no frame, and so no value to show.
    if (view->frames.empty() && view->now == view->end && view->end > 0 && !m_stepper.isBusy())
        m_stepper.goTo(view->end - 1);
    const QSignalBlocker blocker(m_slider);
    const auto place = [](std::uint64_t moment) { return static_cast<int>(std::min<std::uint64_t>(moment, INT_MAX)); };
    m_slider->setMaximum(place(view->end));
    if (!m_slider->isSliderDown())
        m_slider->setValue(place(view->now));
    const FunctionId function = m_editor.snapshot().functionOf(m_stepper.current());
    if (function && std::exchange(m_shown, function) != function) {
        m_scene.show(listFunction(m_editor.snapshot(), function, Detail::Folded));
        m_view.showStart();
    }
    if (view->now > 0)
        m_view.reveal(m_scene.rectOf(m_stepper.current()));
}

QString SteppedSide::status() const {
    const std::optional<StepView>& view = m_stepper.view();
    if (!view)
        return m_stepper.news().isEmpty() ? tr("Recording the run…") : m_stepper.news();
    const bool returns = view->ending.message.empty();
    if (view->now + (returns ? 1 : 0) < view->end)
        return tr("Step %L1 of %L2").arg(view->now).arg(view->end);
    if (!returns)
        return QString::fromStdString(view->ending.message);
    return tr("Returns %1").arg(QString::fromStdString(view->ending.typedValue()));
}

} // namespace irloom

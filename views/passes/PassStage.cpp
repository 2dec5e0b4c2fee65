#include "views/passes/PassStage.h"

#include "codegen/common/MachinePhases.h"
#include "codegen/common/PassedName.h"
#include "views/canvas/CanvasPane.h"
#include "views/overlays/Overlays.h"
#include "views/passes/stage/MarkPainting.h"
#include "views/widgets/ChoiceBox.h"
#include "views/widgets/Labels.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLabel>
#include <QShortcut>
#include <QSlider>
#include <QStackedWidget>
#include <QToolButton>

namespace irloom {

namespace {

/// Returns the row of a new bar.
QHBoxLayout& makeBar() {
    auto* bar = new QWidget;
    setStyleRole(bar, StyleRole::Surface);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 2, 8, 2);
    row->setSpacing(4);
    return *row;
}

} // namespace

QWidget* PassStage::underCaptions(QWidget* sides) {
    QHBoxLayout& captions = makeBar();
    captions.setSpacing(20);
    const auto [before, after] =
        m_captions.emplace_back(plainLabel({}, StyleRole::Caption), plainLabel({}, StyleRole::Caption));
    for (QLabel* caption : {before, after}) {
        caption->setWordWrap(false);
        caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        captions.addWidget(caption, 1);
    }
    auto* whole = new QWidget;
    auto* column = new QVBoxLayout(whole);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(captions.parentWidget());
    column->addWidget(sides, 1);
    return whole;
}

PassStage::PassStage(PassSession& session, const PassActions& actions, const Theme& theme)
    : m_session(session), m_actions(actions), m_theme(theme), m_function(new ChoiceBox), m_title(plainLabel({})),
      m_legend(new QLabel), m_slider(new QSlider(Qt::Horizontal)), m_views(new QStackedWidget),
      m_graph(new DiffGraph(session.difference(), theme, tr("The graph with its changes"))),
      m_before(new DiffGraph(session.difference(), theme, tr("The graph before"))),
      m_after(new DiffGraph(session.difference(), theme, tr("The graph after"))), m_text(new DiffText(theme)) {
    setObjectName("passStage");
    m_views->addWidget(m_graph);
    m_views->addWidget(underCaptions(makeBothGraphs()));
    m_views->addWidget(underCaptions(m_text));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(1);
    column->addWidget(makeHeader());
    column->addWidget(m_views, 1);
    column->addWidget(makeScrubber());
    setFocusProxy(m_slider);
    (new QShortcut(Qt::Key_Escape, this, &actions.leave(), &QAction::trigger))
        ->setContext(Qt::WidgetWithChildrenShortcut);
    afterThemeChange(*this, [this] { refresh(); });
    connect(&actions.views(), &QActionGroup::triggered, this, &PassStage::showDifference);
    connect(&session, &PassSession::resultChanged, this, &PassStage::showResult);
    connect(&session, &PassSession::pointed, this, &PassStage::pointAt);
    for (DiffGraph* graph : {m_graph, m_before, m_after}) {
        graph->onClick = [&session](InstructionId line) { session.light(session.difference().originOf(line)); };
        for (const auto signal : {&PassSession::litChanged, &PassSession::moved})
            connect(&session, signal, graph, [graph, &session] { graph->light(session.lit()); });
    }
    connect(&session, &PassSession::stopsChanged, this, &PassStage::refresh);
    connect(&session, &PassSession::moved, this, &PassStage::refresh);
    connect(&session, &PassSession::moved, this, &PassStage::showDifference);
    for (const auto& [graph, analysis] :
         {std::pair{m_graph, &m_analysisAfter}, {m_before, &m_analysisBefore}, {m_after, &m_analysisAfter}}) {
        graph->setDecorator([this, side = analysis](FunctionListing& listing) {
            return side->decorate(m_overlays ? m_overlays->shown() : OverlayChoice(), listing);
        });
    }
    for (const StopAnalysis* analysis : {&m_analysisBefore, &m_analysisAfter})
        connect(analysis, &StopAnalysis::found, this, &PassStage::showDifference);
}

void PassStage::standInFor(const CanvasPane& canvas, const Overlays& overlays) {
    m_overlays = &overlays;
    connect(&overlays, &Overlays::choiceChanged, this, &PassStage::showDifference);
    const auto follow = [&](CanvasActions::Command command, const std::function<void(CanvasView&)>& zoom) {
        connect(canvas.commands()[command], &QAction::triggered, this, [this, zoom] {
            for (const DiffGraph* graph : {m_graph, m_before, m_after}) {
                if (graph->isVisible())
                    zoom(graph->view());
            }
        });
    };
    follow(CanvasActions::Command::Fit, &CanvasView::fit);
    follow(CanvasActions::Command::ZoomIn, &CanvasView::zoomIn);
    follow(CanvasActions::Command::ZoomOut, &CanvasView::zoomOut);
    follow(CanvasActions::Command::ActualSize, [](CanvasView& view) { view.zoomTo(1); });
}

void PassStage::showResult() {
    const auto& sides = m_session.sides();
    for (const auto& [before, after] : m_captions) {
        before->setText(sides ? sides->before : tr("BEFORE"));
        after->setText(sides ? sides->after : tr("AFTER"));
    }
    m_slider->setHidden(sides.has_value());
    setFocusProxy(sides ? static_cast<QWidget*>(m_function) : m_slider);
    if (sides && m_actions.views().actions().front()->isChecked())
        m_actions.views().actions().at(1)->setChecked(true);
    listFunctions();
}

void PassStage::pointAt(InstructionId line) {
    if (m_views->currentWidget()->isAncestorOf(m_text)) {
        m_actions.views().actions().front()->setChecked(true);
        showDifference();
    }
    for (DiffGraph* graph : {m_graph, m_before, m_after})
        graph->pointAt(line);
}

Picture PassStage::picture(PictureFormat format) const {
    const FunctionDiff& difference = m_session.difference();
    const QString title = m_title->text();
    if (format == PictureFormat::Dot || format == PictureFormat::Json)
        return Picture(m_after->plate(difference.after(), title));
    if (m_views->currentWidget() == m_graph)
        return Picture(m_graph->plate(difference.merged(), title));
    const QString before = m_session.sides() ? m_session.sides()->before : tr("%1: before").arg(title);
    const QString after = m_session.sides() ? m_session.sides()->after : tr("%1: after").arg(title);
    std::vector<std::unique_ptr<Plate>> sides;
    if (m_views->currentWidget()->isAncestorOf(m_text)) {
        sides.push_back(m_text->plate(&FunctionDiff::Pair::before, before));
        sides.push_back(m_text->plate(&FunctionDiff::Pair::after, after));
    } else {
        sides.push_back(m_before->plate(difference.before(), before));
        sides.push_back(m_after->plate(difference.after(), after));
    }
    return {QString::fromStdString(m_session.function()), m_theme, std::move(sides)};
}

QWidget* PassStage::makeHeader() {
    m_function->setObjectName("passFunction");
    m_function->setAccessibleName(tr("Function on show"));
    m_function->setToolTip(tr("The functions that are changed, added or removed"));
    m_function->setFixedWidth(200);
    connect(m_function, &QComboBox::activated, this,
            [this] { m_session.showFunction(m_function->currentData().toString().toStdString()); });
    m_title->setObjectName("passTitle");
    m_title->setWordWrap(false);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setStyleSheet("font-weight: 600; padding-left: 4px;");
    QHBoxLayout& row = makeBar();
    row.addWidget(m_function);
    row.addWidget(m_title, 1);
    for (QAction* view : m_actions.views().actions())
        row.addWidget(buttonFor(*view));
    m_adopt = buttonFor(m_actions.adopt());
    setStyleRole(m_adopt, StyleRole::Primary);
    row.addSpacing(8);
    row.addWidget(m_adopt);
    row.addWidget(buttonFor(m_actions.leave()));
    return row.parentWidget();
}

QWidget* PassStage::makeScrubber() {
    m_slider->setObjectName("passSlider");
    m_slider->setAccessibleName(tr("Step of the pipeline"));
    m_slider->setToolTip(tr("Drag through the steps"));
    m_slider->setPageStep(1);
    connect(m_slider, &QSlider::valueChanged, this, [this](int index) { m_session.goTo(m_session.stops().at(index)); });
    m_legend->setObjectName("passLegend");
    m_legend->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    // A legend that took the room it needs would move the slider under the pointer.
    m_legend->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout& row = makeBar();
    row.addWidget(buttonFor(m_actions.previous()));
    row.addWidget(m_slider, 2);
    row.addWidget(buttonFor(m_actions.next()));
    row.addWidget(m_legend, 3);
    return row.parentWidget();
}

QWidget* PassStage::makeBothGraphs() {
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(m_before, 1);
    row->addWidget(m_after, 1);
    return both;
}

void PassStage::listFunctions() {
    std::map<std::string, QString> fates;
    for (const PassStep& step : m_session.timeline().steps) {
        for (const FunctionVersion& change : step.changes) {
            if (change.isNew || change.bytes.empty())
                fates[change.name] = change.isNew ? tr(" (new)") : tr(" (removed)");
        }
    }
    m_function->clear();
    for (const std::string& name : m_session.timeline().changedFunctions())
        m_function->addItem(QString::fromStdString(readableFunction(name)) + fates[name], QString::fromStdString(name));
}

void PassStage::refresh() {
    const std::optional<PassSession::Stop> stop = m_session.stop();
    if (!stop)
        return;
    const std::vector<PassSession::Stop> stops = m_session.stops();
    const QSignalBlocker blocker(m_slider);
    m_slider->setMaximum(static_cast<int>(stops.size()) - 1);
    m_slider->setValue(static_cast<int>(std::ranges::lower_bound(stops, *stop) - stops.begin()));
    const QString function = QString::fromStdString(m_session.function());
    m_function->setPlaceholderText(QString::fromStdString(readableFunction(m_session.function())));
    m_function->setCurrentIndex(m_function->findData(function));
    // The list has room for the name of the pass as well.
    const PassStep* step = m_session.stepAt(*stop);
    const std::string phase = step && step->isOfCodeGenerator ? phaseNameOf(step->pass).str() : "";
    m_title->setText(phase.empty() ? m_session.titleOf(*stop) : QString::fromStdString(phase));
    m_adopt->setHidden(m_session.sides() || m_session.isBelowIr(*stop));
    m_legend->setText(legend());
}

void PassStage::showDifference() {
    const FunctionDiff& difference = m_session.difference();
    const std::string& function = m_session.function();
    m_views->setCurrentIndex(static_cast<int>(m_actions.views().actions().indexOf(m_actions.views().checkedAction())));
    const bool isChanged = m_function->currentIndex() >= 0;
    const QString absence = m_session.sides()
                                ? (isChanged ? tr("%1 has no body on this side.") : tr("%1 is the same on both sides."))
                                : (isChanged ? tr("There is no %1 at this point.") : tr("No pass changed %1."));
    for (const DiffGraph* graph : {m_graph, m_before, m_after})
        graph->view().setPlaceholder(absence.arg(QString::fromStdString(readableFunction(function))));
    if (m_views->currentIndex() == 0) {
        m_graph->showListing(difference.merged(), function);
    } else if (m_views->currentIndex() == 1) {
        m_before->showListing(difference.before(), function);
        m_after->showListing(difference.after(), function);
    } else {
        m_text->showPairs(difference.sideBySide());
    }
}

QString PassStage::legend() const {
    const FunctionDiff& difference = m_session.difference();
    QStringList parts;
    for (const auto& [mark, word] : {std::pair{Mark::Added, tr("added")},
                                     {Mark::Removed, tr("removed")},
                                     {Mark::Changed, tr("changed")},
                                     {Mark::Moved, tr("moved")}}) {
        if (const std::size_t count = difference.linesMarked(mark))
            parts << QString("<font color='%1'>%2 %3 %4</font>")
                         .arg(colourOf(mark, m_theme).name(), signOf(mark), QString::number(count), word);
    }
    if (parts.isEmpty() && m_session.sides() && m_function->currentIndex() >= 0)
        return tr("What differs is not drawn: the signature, attributes, names, types or metadata");
    if (parts.isEmpty() && m_session.stepAt(m_session.stop().value_or(0)))
        return tr("No line changed, only attributes, names or metadata");
    return parts.join(" &nbsp; ");
}

} // namespace irloom

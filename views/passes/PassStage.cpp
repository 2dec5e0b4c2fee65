#include "views/passes/PassStage.h"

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
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(4);
    return *row;
}

QWidget* underCaptions(QWidget* sides) {
    QHBoxLayout& captions = makeBar();
    captions.addWidget(plainLabel(QObject::tr("BEFORE"), StyleRole::Caption), 1);
    captions.addWidget(plainLabel(QObject::tr("   AFTER"), StyleRole::Caption), 1);
    auto* whole = new QWidget;
    auto* column = new QVBoxLayout(whole);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(captions.parentWidget());
    column->addWidget(sides, 1);
    return whole;
}

} // namespace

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
    connect(&session, &PassSession::resultChanged, this, &PassStage::listFunctions);
    connect(&session, &PassSession::stopsChanged, this, &PassStage::refresh);
    connect(&session, &PassSession::moved, this, &PassStage::refresh);
    connect(&session, &PassSession::moved, this, &PassStage::showDifference);
}

Picture PassStage::picture(PictureFormat format) const {
    const FunctionDiff& difference = m_session.difference();
    const QString title = m_title->text();
    if (format == PictureFormat::Dot || format == PictureFormat::Json)
        return Picture(m_after->plate(difference.after(), title));
    if (m_views->currentWidget() == m_graph)
        return Picture(m_graph->plate(difference.merged(), title));
    const QString before = tr("%1: before").arg(title);
    const QString after = tr("%1: after").arg(title);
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
    m_function->setToolTip(tr("The functions that the passes changed, added or removed"));
    m_function->setFixedWidth(170);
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
    QToolButton* adopt = buttonFor(m_actions.adopt());
    setStyleRole(adopt, StyleRole::Primary);
    row.addSpacing(8);
    row.addWidget(adopt);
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
        m_function->addItem(QString::fromStdString(name) + fates[name], QString::fromStdString(name));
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
    m_function->setPlaceholderText(function);
    m_function->setCurrentIndex(m_function->findData(function));
    m_title->setText(m_session.titleOf(*stop));
    m_legend->setText(legend());
}

void PassStage::showDifference() {
    const FunctionDiff& difference = m_session.difference();
    const std::string& function = m_session.function();
    m_views->setCurrentIndex(static_cast<int>(m_actions.views().actions().indexOf(m_actions.views().checkedAction())));
    const bool isChanged = m_function->currentIndex() >= 0;
    for (const DiffGraph* graph : {m_graph, m_before, m_after})
        graph->view().setPlaceholder((isChanged ? tr("There is no %1 at this point.") : tr("No pass changed %1."))
                                         .arg(QString::fromStdString(function)));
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
    if (parts.isEmpty() && m_session.stepAt(m_session.stop().value_or(0)))
        return tr("No line changed, only attributes, names or metadata");
    return parts.join(" &nbsp; ");
}

} // namespace irloom

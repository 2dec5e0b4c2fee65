#include "app/workspace/Workspace.h"

#include "views/algorithms/Player.h"
#include "views/panels/PalettePanel.h"
#include "views/widgets/CommandNotes.h"
#include "views/widgets/Labels.h"

#include <QDockWidget>
#include <QPointer>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace irloom {

namespace {

struct DockKind {
    Dock which;
    QString name;
    QString title;
    /// None for the palette, which all documents share.
    std::function<QWidget&(const DocumentTab&)> paneOf;
};

std::vector<DockKind> dockKinds() {
    using enum Dock;
    return {{Module, "moduleDock", Workspace::tr("Module"), &DocumentTab::modulePanel},
            {Palette, "paletteDock", Workspace::tr("Instructions")},
            {Source, "sourceDock", Workspace::tr("Source"), &DocumentTab::sourcePane},
            {Task, "taskDock", Workspace::tr("Task"), &DocumentTab::exerciseStrip},
            {Inspector, "inspectorDock", Workspace::tr("Inspector"), &DocumentTab::inspector},
            {Text, "textDock", Workspace::tr("Text"), &DocumentTab::textPanel},
            {Assembly, "assemblyDock", Workspace::tr("Assembly"), &DocumentTab::assembly},
            {Builder, "builderDock", Workspace::tr("Builder C++"), &DocumentTab::builder},
            {Problems, "problemsDock", Workspace::tr("Problems"), &DocumentTab::problems},
            {Run, "runDock", Workspace::tr("Run"), &DocumentTab::runPanel},
            {Step, "stepDock", Workspace::tr("Step"), &DocumentTab::stepPanel},
            {Passes, "passesDock", Workspace::tr("Passes"), &DocumentTab::passPanel},
            {Pins, "pinsDock", Workspace::tr("Pinned runs"), &DocumentTab::pins},
            {Algorithm, "algorithmDock", Workspace::tr("Algorithm"), &DocumentTab::playerPanel}};
}

} // namespace

Workspace::Workspace(const Theme& theme, QWidget* parent)
    : QMainWindow(parent), m_tabBar(new QTabBar), m_canvases(new QStackedWidget), m_palette(new PalettePanel(theme)) {
    setWindowFlags(Qt::Widget);
    // Not GroupedDragging: Qt 6.4 can crash on restoring a state while a group of docks floats.
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);

    m_tabBar->setObjectName("documentTabs");
    m_tabBar->setAccessibleName(tr("Open documents"));
    m_tabBar->setAutoHide(true);
    m_tabBar->setExpanding(false);
    connect(m_tabBar, &QTabBar::currentChanged, this, &Workspace::showCurrent);
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tabBar);
    column->addWidget(m_canvases);
    setCentralWidget(centre);

    for (const DockKind& kind : dockKinds())
        m_docks.add(kind.which, kind.name, kind.title,
                    kind.paneOf ? static_cast<QWidget*>(new QStackedWidget) : m_palette);
    setNeed(*m_docks[Dock::Task].toggleViewAction(), tr("an exercise"));
    connect(&m_docks, &Docks::closeRequested, this, &Workspace::closeDock);
    connect(&m_docks, &Docks::focusLost, this, [this] { current()->focusCentre(); });
    connect(&m_docks, &Docks::arranged, this, &Workspace::fitTask);
    connect(this, &Workspace::currentChanged, this, &Workspace::fitTask);
    connectPalette();
}

DocumentTab& Workspace::add(std::unique_ptr<DocumentTab> tab) {
    DocumentTab& kept = *m_tabs.emplace_back(std::move(tab));
    for (const auto& [stack, pane] : panesOf(kept))
        stack->addWidget(pane);
    connect(&kept, &DocumentTab::stateChanged, this, &Workspace::showState);
    connect(&kept, &DocumentTab::dockWanted, this, [this, &kept](Dock which) {
        if (current() == &kept)
            m_docks.show(which);
    });
    connect(&kept.pins(), &PinsPanel::exerciseChanged, this, &Workspace::showState);
    connect(&kept.pins(), &PinsPanel::exerciseChanged, this, &Workspace::fitTask);
    const int index = m_tabBar->addTab({});
    m_tabBar->setTabButton(index, QTabBar::RightSide, makeCloseButton(kept));
    m_tabBar->setCurrentIndex(index);
    Q_EMIT added(kept);
    return kept;
}

QWidget* Workspace::makeCloseButton(DocumentTab& tab) {
    auto* button = new QToolButton;
    button->setText("×");
    button->setAccessibleName(tr("Close"));
    button->setToolTip(tr("Close"));
    button->setFocusPolicy(Qt::NoFocus);
    button->setFixedSize(18, 18);
    button->setObjectName("closeTab");
    connect(button, &QToolButton::clicked, &tab, [this, &tab] { Q_EMIT closeRequested(tab); });
    return button;
}

void Workspace::remove(const DocumentTab& tab) {
    Q_EMIT removing(tab);
    const int index = indexOf(tab);
    const std::unique_ptr<DocumentTab> removed = std::move(m_tabs[index]);
    m_tabs.erase(m_tabs.begin() + index);
    {
        const QSignalBlocker blocker(m_tabBar);
        m_tabBar->removeTab(index);
    }
    if (m_tabs.empty())
        m_docks.putAway();
    showCurrent();
}

void Workspace::setCurrent(const DocumentTab& tab) {
    m_tabBar->setCurrentIndex(indexOf(tab));
}

DocumentTab* Workspace::current() const {
    return m_tabs.empty() ? nullptr : m_tabs[m_tabBar->currentIndex()].get();
}

void Workspace::cycle(int steps) {
    if (const int count = m_tabBar->count())
        m_tabBar->setCurrentIndex((m_tabBar->currentIndex() + steps + count) % count);
}

void Workspace::setPresenting(bool isPresenting) {
    m_isPresenting = isPresenting;
    arrange();
}

void Workspace::showEvent(QShowEvent* /*event*/) {
    arrange();
}

void Workspace::resizeEvent(QResizeEvent* /*event*/) {
    fitTask();
}

/// The goals get the room that the task does not need, which is known once the docks have been laid out.
void Workspace::fitTask() {
    QTimer::singleShot(0, this, [this] {
        if (const DocumentTab* tab = current())
            m_docks.shortenTask(tab->exerciseStrip().spareHeight());
    });
}

/// Docks take sizes only once the workspace has its own.
void Workspace::arrange() {
    if (const DocumentTab* tab = current(); tab && isVisible())
        m_docks.arrangeFor({tab->activity(), tab->material(), m_isPresenting});
}

/// To close the panel of an activity is to end that.
void Workspace::closeDock(Dock which) {
    const Activity activity = current() ? current()->activity() : Activity::Editing;
    if ((which == Dock::Step && activity == Activity::Stepping) ||
        (which == Dock::Passes && activity == Activity::Optimising) ||
        (which == Dock::Algorithm && activity == Activity::Explaining))
        current()->endActivity();
    else
        m_docks[which].hide();
}

void Workspace::connectPalette() {
    // A key can close or change the tab while the button is down, so a drag stays with the canvas that it began for.
    const auto target = std::make_shared<QPointer<CanvasPane>>();
    connect(m_palette, &PalettePanel::dragStarted, this, [this, target](const PaletteItem& item) {
        *target = current() ? &current()->canvas() : nullptr;
        if (*target)
            (*target)->beginDrag(item);
    });
    connect(m_palette, &PalettePanel::dragMoved, this, [target](QPoint pos) {
        if (*target)
            (*target)->dragTo(pos);
    });
    connect(m_palette, &PalettePanel::dropped, this, [target](QPoint pos) {
        if (*target)
            (*target)->drop(pos);
    });
    connect(m_palette, &PalettePanel::chosen, this, [this](const PaletteItem& item) {
        if (!current())
            return;
        current()->canvas().showGraph(GraphKind::ControlFlow);
        current()->canvas().setFocus();
        current()->canvas().insertAtSelection(item);
    });
}

std::vector<std::pair<QStackedWidget*, QWidget*>> Workspace::panesOf(const DocumentTab& tab) const {
    std::vector<std::pair<QStackedWidget*, QWidget*>> panes{{m_canvases, &tab.centre()}};
    for (const DockKind& kind : dockKinds()) {
        if (kind.paneOf)
            panes.emplace_back(static_cast<QStackedWidget*>(m_docks[kind.which].widget()), &kind.paneOf(tab));
    }
    return panes;
}

int Workspace::indexOf(const DocumentTab& tab) const {
    return static_cast<int>(std::ranges::find(m_tabs, &tab, &std::unique_ptr<DocumentTab>::get) - m_tabs.begin());
}

void Workspace::showCurrent() {
    if (const DocumentTab* tab = current()) {
        for (const auto& [stack, pane] : panesOf(*tab))
            stack->setCurrentWidget(pane);
    }
    Q_EMIT currentChanged();
    showState();
}

void Workspace::showState() {
    for (const auto [index, tab] : llvm::enumerate(m_tabs)) {
        m_tabBar->setTabText(static_cast<int>(index),
                             tab->title().replace("&", "&&") + (tab->isModified() ? " •" : ""));
        m_tabBar->setTabToolTip(static_cast<int>(index), plainToolTip(tab->origin().source));
    }
    const std::size_t problems = current() ? current()->document().problems().size() : 0;
    m_docks.setTitle(Dock::Problems, problems == 0 ? tr("Problems") : tr("Problems  %1").arg(problems));
    const bool isLesson = current() && current()->material() == Material::Lesson;
    m_docks.setTitle(Dock::Pins, isLesson ? tr("Goals") : tr("Pinned runs"));
    const algorithms::Algorithm* algorithm = current() ? current()->player().algorithm() : nullptr;
    m_docks.setTitle(Dock::Algorithm, algorithm ? QString(algorithm->title) : tr("Algorithm"));
    m_docks[Dock::Task].toggleViewAction()->setEnabled(isLesson);
    arrange();
    Q_EMIT stateChanged();
}

} // namespace irloom

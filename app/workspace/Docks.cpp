#include "app/workspace/Docks.h"

#include "views/widgets/Labels.h"

#include <QApplication>
#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPointer>
#include <QScopedValueRollback>
#include <QToolButton>

namespace irloom {

namespace {

constexpr int laptopWidth = 1366;
constexpr int leastTallHeight = 1000;

bool isNamedIn(const std::vector<DockColumn>& columns, Dock which) {
    return llvm::any_of(columns, [&](const DockColumn& column) {
        return llvm::any_of(column.groups,
                            [&](const DockGroup& group) { return llvm::is_contained(group.docks, which); });
    });
}

} // namespace

Docks::Docks(QMainWindow& window) : m_window(window) {
    window.installEventFilter(this);
}

Docks::~Docks() {
    for (const auto& [which, each] : m_docks)
        each->disconnect(this);
}

void Docks::add(Dock which, const QString& name, const QString& title, QWidget* content) {
    auto* dock = m_docks[which] = new QDockWidget(title, &m_window);
    dock->setObjectName(name);
    dock->setWidget(content);
    dock->hide();
    m_window.addDockWidget(Qt::RightDockWidgetArea, dock);

    auto* close = new QToolButton;
    close->setObjectName(name + "Close");
    close->setText("×");
    close->setToolTip(tr("Close this panel"));
    close->setAccessibleName(close->toolTip());
    close->setFocusPolicy(Qt::NoFocus);
    close->setStyleSheet("QToolButton { padding: 0 4px; color: palette(dark); }");
    connect(close, &QToolButton::clicked, this, [this, which] { Q_EMIT closeRequested(which); });
    QLabel* caption = plainLabel(title.toUpper(), StyleRole::Caption);
    caption->setWordWrap(false);
    auto* heading = new QWidget;
    heading->setObjectName("dockHeading");
    auto* row = new QHBoxLayout(heading);
    row->setContentsMargins(12, 3, 4, 2);
    row->addWidget(caption, 1);
    row->addWidget(close);
    auto* bar = new QWidget;
    (new QVBoxLayout(bar))->setContentsMargins({});
    bar->layout()->addWidget(heading);
    dock->setTitleBarWidget(bar);
    // Ticked in the menu, it is wanted in front.
    connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    connect(dock, &QDockWidget::visibilityChanged, this, &Docks::showTitles, Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::showTitles, Qt::QueuedConnection);
}

void Docks::setTitle(Dock which, const QString& title) const {
    m_docks.at(which)->setWindowTitle(title);
    m_docks.at(which)->titleBarWidget()->findChild<QLabel*>()->setText(title.toUpper());
}

QList<QAction*> Docks::toggles() const {
    QList<QAction*> actions;
    for (const auto& [which, each] : m_docks)
        actions << each->toggleViewAction();
    return actions;
}

bool Docks::isInSight(Dock which) const {
    return !m_docks.at(which)->visibleRegion().isEmpty();
}

void Docks::show(Dock which) const {
    if (m_isRestoring)
        return;
    QDockWidget* dock = m_docks.at(which);
    const bool opensColumn = llvm::none_of(llvm::make_second_range(m_docks), [&](QDockWidget* each) {
        return !each->isHidden() && m_window.dockWidgetArea(each) == m_window.dockWidgetArea(dock);
    });
    dock->show();
    dock->raise();
    if (opensColumn)
        m_window.resizeDocks({dock}, {m_window.width() / 3}, Qt::Horizontal);
}

void Docks::shortenTask(int pixels) const {
    constexpr Dock upper = Dock::Task;
    constexpr Dock lower = Dock::Pins;
    constexpr int widestSeparator = 12;
    const QRect above = m_docks.at(upper)->geometry();
    const QRect below = m_docks.at(lower)->geometry();
    if (m_arrangements.contains(keyOfDraggedTask()) || !isInSight(upper) || !isInSight(lower) ||
        above.left() != below.left() || std::abs(below.top() - above.bottom()) > widestSeparator)
        return;
    const int both = above.height() + below.height();
    const int height = std::min(above.height() - pixels, std::max(above.height(), both * 2 / 3));
    m_window.resizeDocks({m_docks.at(upper), m_docks.at(lower)}, {height, both - height}, Qt::Vertical);
}

/// The edges between docks are the window's own.
bool Docks::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress)
        m_taskHeightAtPress = m_docks.at(Dock::Task)->height();
    else if (event->type() == QEvent::MouseButtonRelease && m_taskHeightAtPress != 0 &&
             std::exchange(m_taskHeightAtPress, 0) != m_docks.at(Dock::Task)->height())
        m_arrangements[keyOfDraggedTask()] = true;
    return false;
}

void Docks::arrangeFor(Situation situation) {
    m_wanted = situation;
    // A field that is hidden meanwhile may act on that, and ask for another. Qt crashes if one restoring starts
    // another.
    if (m_isRestoring || m_situation == situation)
        return;
    const QPointer focused = QApplication::focusWidget();
    while (m_situation != m_wanted) {
        const QScopedValueRollback restoring(m_isRestoring, true);
        remember();
        m_situation = m_wanted;
        if (!m_window.restoreState(m_arrangements.value(m_situation->name()).toByteArray()))
            reset();
    }
    // Typing ends a run or a timeline, and must not lose its pane by that.
    for (const Dock which : {Dock::Text, Dock::Source}) {
        if (m_wanted.activity == Activity::Editing && !m_wanted.isPresenting && m_docks[which]->isAncestorOf(focused))
            show(which);
    }
    if (focused && focused->isVisible())
        focused->setFocus();
    else if (focused)
        Q_EMIT focusLost();
    showTitles();
    Q_EMIT arranged();
}

void Docks::putAway() {
    remember();
    m_situation.reset();
    for (const auto& [which, each] : m_docks)
        each->hide();
}

void Docks::reset() {
    m_arrangements.remove(keyOfDraggedTask());
    const std::vector<DockColumn> columns =
        firstArrangement(m_situation.value_or(Situation()), m_window.window()->height() >= leastTallHeight);
    std::vector<Dock> hidden;
    for (const auto& [which, each] : m_docks) {
        // Hidden until they are tabs: side by side they would push the window past a small screen.
        each->setFloating(false);
        m_window.removeDockWidget(each);
        if (!isNamedIn(columns, which))
            hidden.push_back(which);
    }
    for (const DockColumn& column : columns)
        place(column, &column == &columns.back() ? hidden : std::vector<Dock>());
    for (const auto& [which, each] : m_docks)
        each->setVisible(!llvm::is_contained(hidden, which));
    showTitles();
    size(columns);
    Q_EMIT arranged();
}

QVariantMap Docks::arrangements() {
    remember();
    return m_arrangements;
}

void Docks::remember() {
    if (m_situation)
        m_arrangements[m_situation->name()] = m_window.saveState();
}

void Docks::place(const DockColumn& column, const std::vector<Dock>& hidden) {
    for (const DockGroup& group : column.groups) {
        std::vector<Dock> docks = group.docks;
        if (&group == &column.groups.back())
            llvm::append_range(docks, hidden);
        m_window.addDockWidget(column.side, m_docks[docks.front()]);
        for (const Dock which : llvm::drop_begin(docks)) {
            m_window.addDockWidget(column.side, m_docks[which]);
            m_window.tabifyDockWidget(m_docks[docks.front()], m_docks[which]);
        }
    }
}

/// A larger window gives most of its gain to the graph.
void Docks::size(const std::vector<DockColumn>& columns) {
    const double growth = std::pow(std::max(1.0, 1.0 * m_window.window()->width() / laptopWidth), 0.8);
    for (const DockColumn& column : columns) {
        QList<QDockWidget*> fronts;
        QList<int> heights;
        for (const DockGroup& group : column.groups) {
            if (group.docks.empty())
                continue;
            fronts << m_docks[group.docks.front()];
            heights << m_window.height() * group.share / 100;
            fronts.back()->raise();
        }
        m_window.resizeDocks(fronts, QList<int>(fronts.size(), qRound(column.width * growth)), Qt::Horizontal);
        m_window.resizeDocks(fronts, heights, Qt::Vertical);
    }
    m_window.layout()->activate();
}

/// A dock among tabs is named by its tab. That of the passes keeps its button, which is the way back to editing.
void Docks::showTitles() {
    for (const auto& [which, each] : m_docks) {
        const bool isTab = std::ranges::any_of(m_window.tabifiedDockWidgets(each),
                                               [](const QDockWidget* other) { return !other->isHidden(); });
        each->titleBarWidget()->findChild<QWidget*>("dockHeading")->setHidden(isTab && which != Dock::Passes);
    }
}

} // namespace irloom

#include "app/window/MainWindow.h"

#include "app/features/Features.h"
#include "app/files/KnownFiles.h"
#include "app/window/StatusLine.h"
#include "app/window/ToolBar.h"
#include "views/panels/FirstLook.h"
#include "views/theme/ApplicationStyle.h"

#include <QCloseEvent>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace irloom {

namespace {

constexpr const char* geometryKey = "window/geometry";
constexpr const char* arrangementsKey = "window/arrangements";
constexpr const char* darkKey = "window/dark";
constexpr QSize firstSize(1500, 920);

Theme chosenTheme(const QSettings& settings) {
    return settings.value(darkKey).toBool() ? Theme::dark() : Theme::light();
}

/// Before the first widget is made, since that is when it costs least.
Theme applied(Theme theme) {
    applyTheme(theme);
    return theme;
}

} // namespace

MainWindow::MainWindow(QSettings& settings, const QString& stateFolder)
    : m_settings(settings), m_theme(applied(chosenTheme(settings))), m_pages(new QStackedWidget),
      m_status(new StatusLine(m_theme)), m_workspace(std::make_unique<Workspace>(m_theme)),
      m_opener(*m_workspace, m_pool, settings, m_theme), m_saver(*m_workspace, settings),
      m_recovery(*m_workspace, m_opener, QDir(stateFolder).filePath("recovery"),
                 QFileInfo(settings.fileName()).dir().filePath("recovery")),
      m_actions(*m_workspace, *menuBar()) {
    addFeatures();
    m_pool.keepOneAhead();
    makeStartPage();
    m_pages->addWidget(m_workspace.get());
    setCentralWidget(m_pages);
    setStatusBar(m_status);
    setAcceptDrops(true);
    if (!restoreGeometry(settings.value(geometryKey).toByteArray()))
        takeFirstSize();
    workspace().docks().setArrangements(settings.value(arrangementsKey).toMap());
    connectParts();
    showCurrent();
    showState();
    QTimer::singleShot(0, &m_recovery, &Recovery::offerOrphans);
}

/// Only the window manager knows how much of a small screen its frame leaves.
void MainWindow::takeFirstSize() {
    resize(firstSize.boundedTo(screen()->availableSize()));
    if (size() != firstSize && QGuiApplication::platformName() != "offscreen")
        setWindowState(Qt::WindowMaximized);
}

void MainWindow::addFeatures() {
    addFileActions(m_actions, m_opener, m_saver, m_exporter, m_settings);
    addEditActions(m_actions);
    addInsertActions(m_actions);
    addViewActions(m_actions);
    addGoActions(m_actions, m_theme);
    addRunActions(m_actions);
    addOptimiseActions(m_actions);
    addProveActions(m_actions);
    addAlgorithmActions(m_actions);
    addLearnActions(m_actions, m_opener, m_settings);
    addGradingActions(m_actions, m_opener, m_pool, m_settings, m_theme);
    addHelpActions(m_actions);
    m_actions.fillMenus();
    addToolBar(new ToolBar(m_actions));
}

void MainWindow::connectParts() {
    // Each line of compiled code has a !dbg, which is only there to link it to the source.
    connect(&m_opener, &Opener::openedCompiledFile, this, [this] {
        if (!m_actions[ActionId::Fold]->isChecked())
            m_actions[ActionId::Fold]->trigger();
    });
    connect(&m_opener, &Opener::listedFirstGraph, this, &MainWindow::showFirstLook);
    connect(&m_saver, &Saver::succeeded, m_status, &StatusLine::showNews);
    connect(&m_exporter, &ModuleExporter::succeeded, m_status, &StatusLine::showNews);
    connect(&workspace(), &Workspace::closeRequested, this, [this](DocumentTab& tab) { m_saver.close(tab); });
    connect(&workspace(), &Workspace::currentChanged, this, &MainWindow::showCurrent);
    connect(&workspace(), &Workspace::stateChanged, this, &MainWindow::showState);
    m_actions[ActionId::DarkTheme]->setChecked(m_settings.value(darkKey).toBool());
    connect(m_actions[ActionId::DarkTheme], &QAction::toggled, this, &MainWindow::setDark);
    connect(m_actions[ActionId::Present], &QAction::toggled, this, &MainWindow::setPresenting);
}

void MainWindow::makeStartPage() {
    m_startPage = new StartPage(examples(), m_theme);
    m_pages->addWidget(m_startPage);
    connect(m_startPage, &StartPage::newChosen, &m_opener, &Opener::create);
    connect(m_startPage, &StartPage::openChosen, &m_opener, &Opener::askAndOpen);
    connect(m_startPage, &StartPage::fileChosen, &m_opener, &Opener::open);
}

/// Only in place of the start page: in a document that is open already, work goes on meanwhile.
void MainWindow::showFirstLook(const QString& fileName, const FunctionListing& listing, QObject& load) {
    if (m_pages->currentWidget() != m_startPage || listing.blocks.empty())
        return;
    auto* look = new FirstLook(fileName, listing, m_theme);
    m_pages->setCurrentIndex(m_pages->addWidget(look));
    connect(&load, &QObject::destroyed, look, [this, look] {
        if (m_pages->currentWidget() == look)
            m_pages->setCurrentWidget(m_startPage);
        look->deleteLater();
    });
}

void MainWindow::setDark(bool isDark) {
    m_settings.setValue(darkKey, isDark);
    m_theme = chosenTheme(m_settings);
    applyTheme(m_theme);
}

void MainWindow::setPresenting(bool isPresenting) {
    if (isPresenting)
        m_presentation.emplace(*this, workspace());
    else
        m_presentation.reset();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (llvm::any_of(workspace().tabs(), [](const auto& tab) { return tab->isModified(); })) {
        event->ignore();
        return m_saver.closeAll([this] { close(); });
    }
    m_actions[ActionId::Present]->setChecked(false);
    m_settings.setValue(geometryKey, saveGeometry());
    m_settings.setValue(arrangementsKey, workspace().docks().arrangements());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), std::mem_fn(&QUrl::isLocalFile)))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            open(url.toLocalFile());
    }
}

void MainWindow::showCurrent() {
    const DocumentTab* tab = workspace().current();
    m_status->showHint({});
    if (!tab) {
        m_actions[ActionId::Present]->setChecked(false);
        m_startPage->tickLessons(solvedLessons(m_settings));
        m_startPage->setRecentFiles(recentFiles(m_settings));
        return m_pages->setCurrentWidget(m_startPage);
    }
    m_pages->setCurrentWidget(&workspace());
    connect(tab, &DocumentTab::informed, m_status, &StatusLine::showNews, Qt::UniqueConnection);
    connect(tab, &DocumentTab::hinted, m_status, &StatusLine::showHint, Qt::UniqueConnection);
    connect(tab, &DocumentTab::refused, m_status, &StatusLine::showRefusal, Qt::UniqueConnection);
    tab->canvas().setFocus();
}

void MainWindow::showState() {
    const DocumentTab* tab = workspace().current();
    setWindowTitle(tab ? tab->title().replace("[*]", "[*][*]") + "[*] – irloom" : "irloom");
    setWindowModified(tab && tab->isModified());
    m_status->showVerdict(tab ? &tab->document() : nullptr);
}

} // namespace irloom

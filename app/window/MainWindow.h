#pragma once

#include "app/features/ModuleExporter.h"
#include "app/features/Recovery.h"
#include "app/features/Saver.h"
#include "app/window/Presentation.h"
#include "app/window/UndoKeys.h"
#include "app/workspace/Actions.h"
#include "codegen/client/WorkerPool.h"

namespace irloom {

class StartPage;
class StatusLine;

/// The start page or the workspace, under the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The settings outlive the window. Copies of unsaved work are kept under `stateFolder`.
    /// It gives the application the theme that the settings name.
    MainWindow(QSettings& settings, const QString& stateFolder);

    void setClangOptions(ClangOptions options) { m_opener.setClangOptions(std::move(options)); }
    void open(const QString& path) { m_opener.open(path); }
    Workspace& workspace() const { return *m_workspace; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void takeFirstSize();
    void addFeatures();
    void connectParts();
    void makeStartPage();
    void showFirstLook(const QString& fileName, const FunctionListing& listing, QObject& load);
    void setDark(bool isDark);
    void setPresenting(bool isPresenting);
    void showCurrent();
    void showState();

    QSettings& m_settings;
    Theme m_theme;
    WorkerPool m_pool;
    QStackedWidget* m_pages;
    StartPage* m_startPage = nullptr;
    StatusLine* m_status;
    /// Its tabs use the pool, so it is not left for Qt to delete.
    std::unique_ptr<Workspace> m_workspace;
    Opener m_opener;
    Saver m_saver;
    ModuleExporter m_exporter{*m_workspace, m_pool};
    Recovery m_recovery;
    Actions m_actions;
    UndoKeys m_undoKeys{*m_workspace};
    std::optional<Presentation> m_presentation;
};

} // namespace irloom

#pragma once

#include "app/window/Workspace.h"
#include "codegen/files/WorkerTrialReader.h"

#include <list>

class QProgressDialog;
class QSettings;

namespace irloom {

/// Brings new and existing documents into the workspace. A file is tried in a worker first.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(Workspace& workspace, WorkerPool& pool, QSettings& settings, Theme theme);
    ~Opener() override;

    void create();
    void askAndOpen();
    /// Returns at once. A file that is open already comes to the front.
    void open(const QString& path);

private:
    struct Pending {
        QString path;
        std::unique_ptr<TrialReader::Trial> trial;
        QProgressDialog* progress = nullptr;
    };

    void startTrial(const QString& path, std::string bytes);
    void endTrial(const QString& path);
    void finish(const QString& path, TrialResult result);
    void fail(const QString& path, const std::string& reason);

    Workspace& m_workspace;
    WorkerPool& m_pool;
    QSettings& m_settings;
    Theme m_theme;
    WorkerTrialReader m_reader;
    std::list<Pending> m_pending;
};

} // namespace irloom

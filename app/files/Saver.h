#pragma once

#include "app/window/Workspace.h"
#include "codegen/worker/JobHandle.h"

#include <list>

class QSettings;

namespace irloom {

/// Saves, exports and closes documents. Nothing here waits: `then` is called once the user has seen it through,
/// and never if they cancel or it fails.
class Saver : public QObject {
    Q_OBJECT

public:
    using Continuation = std::function<void()>;

    Saver(Workspace& workspace, WorkerPool& pool, QSettings& settings);

    void save(DocumentTab& tab, const Continuation& then = {});
    void saveAs(DocumentTab& tab, const Continuation& then = {});
    void exportModule(DocumentTab& tab);
    /// These two are of the function on show.
    void exportPicture(DocumentTab& tab);
    void copyPicture(DocumentTab& tab);
    /// Asks first if there are unsaved changes.
    void close(DocumentTab& tab, const Continuation& then = {});
    void closeAll(const Continuation& then);

Q_SIGNALS:
    void succeeded(const QString& news);

private:
    void saveTo(DocumentTab& tab, const QString& path, const Continuation& then);
    void exportTo(const DocumentTab& tab, const QString& path);
    bool write(const QString& path, llvm::StringRef bytes);
    void refuseExport(const QString& reason);

    Workspace& m_workspace;
    WorkerPool& m_pool;
    QSettings& m_settings;
    std::list<JobHandle> m_exports;
};

} // namespace irloom

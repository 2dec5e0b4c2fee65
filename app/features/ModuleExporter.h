#pragma once

#include "app/workspace/Workspace.h"
#include "codegen/client/JobHandle.h"

#include <list>

namespace irloom {

struct Exported;

/// Asks for a name, and writes the module for other tools in the format that the name stands for.
class ModuleExporter : public QObject {
    Q_OBJECT

public:
    ModuleExporter(Workspace& workspace, WorkerPool& pool);

    void exportModule(DocumentTab& tab);

Q_SIGNALS:
    void succeeded(const QString& news);

private:
    void exportTo(const DocumentTab& tab, const QString& path);
    void deliver(const Exported& exported, const QString& path);
    void refuseExport(const QString& reason);

    Workspace& m_workspace;
    WorkerPool& m_pool;
    std::list<JobHandle> m_exports;
};

} // namespace irloom

#pragma once

#include "app/files/FileLoad.h"

#include <QTimer>

namespace irloom {

class OpenDocument;

/// Makes a document's module follow its source as that is typed. It asks before it replaces edits of the graph.
class Recompiler : public QObject {
    Q_OBJECT

public:
    Recompiler(OpenDocument& owner, WorkerPool& pool);

    /// After a pause, in which another call may come.
    void compileSoon();
    void cancel();

private:
    void compile();
    void askFirst();

    OpenDocument& m_owner;
    WorkerPool& m_pool;
    QTimer m_pause;
    std::unique_ptr<FileLoad> m_load;
    bool m_hasAsked = false;
};

} // namespace irloom

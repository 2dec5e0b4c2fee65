#pragma once

#include "app/files/FileLoad.h"
#include "views/source/CompiledSource.h"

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
    /// Goes on from a state that the source had earlier, now that it and the module are again as they were then.
    void resume(CompiledSource::State state, std::vector<ClangMessage> messages);

private:
    void compile();
    void askFirst();
    void withdrawQuestion();

    OpenDocument& m_owner;
    WorkerPool& m_pool;
    QTimer m_pause;
    std::unique_ptr<FileLoad> m_load;
    bool m_hasAsked = false;
};

} // namespace irloom

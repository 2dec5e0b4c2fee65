#pragma once

#include "views/editor/Editor.h"
#include "views/overlays/kinds/Findings.h"

namespace irloom {

/// Keeps a worker's deductions up with the document, for as long as it is asked for them.
class Analyst : public QObject {
    Q_OBJECT

public:
    Analyst(Editor& editor, WorkerPool& pool);

    /// What is known so far. If that is not of the document as it is now, `found` follows.
    const Findings& findingsOf(FunctionId function, Wanted wanted);
    const Findings& latest() const { return m_findings; }

Q_SIGNALS:
    void found();

private:
    void ask();
    void deliver(Findings findings);

    Editor& m_editor;
    WorkerPool& m_pool;
    FunctionId m_function;
    Wanted m_wanted;
    Findings m_findings;
    Subscription m_work;
};

} // namespace irloom

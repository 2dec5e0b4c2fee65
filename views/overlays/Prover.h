#pragma once

#include "views/editor/Editor.h"
#include "views/overlays/kinds/Proofs.h"

namespace irloom {

/// Keeps a worker's deductions up with the document, for as long as it is asked for them.
class Prover : public QObject {
    Q_OBJECT

public:
    Prover(Editor& editor, WorkerPool& pool);

    /// What is known so far. If that is not of the document as it is now, `proved` follows.
    const Proofs& proofsOf(FunctionId function, Wanted wanted);
    const Proofs& latest() const { return m_proofs; }

Q_SIGNALS:
    void proved();

private:
    struct Question {
        FunctionId function;
        Wanted wanted;
        std::uint64_t revision = 0;
        friend bool operator==(const Question&, const Question&) = default;
    };

    void ask();
    void deliver(Proofs proofs);

    Editor& m_editor;
    WorkerPool& m_pool;
    Question m_question;
    bool m_mustAsk = false;
    Proofs m_proofs;
    JobHandle m_job;
};

} // namespace irloom

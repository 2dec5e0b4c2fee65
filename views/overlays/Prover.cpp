#include "views/overlays/Prover.h"

#include "model/core/Names.h"

namespace irloom {

Prover::Prover(Editor& editor, WorkerPool& pool) : m_editor(editor), m_pool(pool) {
    connect(&editor, &Editor::textSettled, this, &Prover::ask);
}

const Proofs& Prover::proofsOf(FunctionId function, Wanted wanted) {
    const Question question{function, wanted, m_editor.document().revision()};
    if (question == m_question)
        return m_proofs;
    if (function != m_question.function || wanted == Wanted())
        m_proofs = {};
    m_question = question;
    m_job = {};
    m_mustAsk = m_proofs.isStale = wanted != Wanted();
    if (m_mustAsk)
        QTimer::singleShot(0, this, &Prover::ask);
    return m_proofs;
}

/// Printing a large module is slow, so this waits until the editor has done it.
void Prover::ask() {
    const Document& document = m_editor.document();
    llvm::Function* function = m_editor.snapshot().find(m_question.function);
    if (!m_mustAsk || !function || document.hasUnreadText())
        return;
    m_mustAsk = false;
    if (document.textError())
        return deliver({.excuse = tr("the text does not parse")});
    // A change to the function brings another question, which cancels this job.
    const auto answered = [this](Answer<AnalyzeJob> answer) {
        if (llvm::Function* asked = m_editor.snapshot().find(m_question.function))
            deliver(proofsFrom(std::move(answer), m_editor.snapshot(), *asked));
    };
    m_job = m_pool.start(AnalyzeJob{document.text(), nameOf(*function), m_question.wanted},
                         {.limits = limitsForReading(document.text().size())}, {.answered = answered});
}

/// Queued, since whoever hears of it may ask again, and so drop the job whose handler this is.
void Prover::deliver(Proofs proofs) {
    m_proofs = std::move(proofs);
    QMetaObject::invokeMethod(this, &Prover::proved, Qt::QueuedConnection);
}

} // namespace irloom

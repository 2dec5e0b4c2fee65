#include "views/overlays/Analyst.h"

#include "model/core/Names.h"

namespace irloom {

Analyst::Analyst(Editor& editor, WorkerPool& pool)
    : m_editor(editor), m_pool(pool),
      m_work(editor.scheduler(), {.isOutdatedBy =
                                      [this](const Change& change) {
                                          return Subscription::changesCode(change) && change.touches(m_function);
                                      },
                                  .outdated = [this] { m_findings.isStale = m_wanted != Wanted(); },
                                  .start = [this] { ask(); }}) {}

const Findings& Analyst::findingsOf(FunctionId function, Wanted wanted) {
    if (function == m_function && wanted == m_wanted)
        return m_findings;
    if (function != m_function || wanted == Wanted())
        m_findings = {};
    m_function = function;
    m_wanted = wanted;
    m_findings.isStale = wanted != Wanted();
    m_work.renew();
    return m_findings;
}

void Analyst::ask() {
    const Document& document = m_editor.document();
    const llvm::Function* function = m_editor.snapshot().find(m_function);
    if (!function || m_wanted == Wanted())
        return;
    if (document.textError())
        return deliver({.excuse = tr("the text does not parse")});
    const auto answered = [this, positions = Positions(*function, document.sourceMap())](Answer<AnalyzeJob> answer) {
        deliver(findingsFrom(std::move(answer), positions));
    };
    m_work.hold(m_pool.start(AnalyzeJob{document.text(), nameOf(*function), m_wanted},
                             {.limits = limitsForReading(document.text().size())}, {.answered = answered}));
}

/// Queued, since whoever hears of it may ask again, and so drop the job whose handler this is.
void Analyst::deliver(Findings findings) {
    m_findings = std::move(findings);
    QMetaObject::invokeMethod(this, &Analyst::found, Qt::QueuedConnection);
}

} // namespace irloom

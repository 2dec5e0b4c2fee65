#include "views/passes/StepNotes.h"

#include "codegen/common/PassCatalogue.h"
#include "views/prove/VerdictLook.h"
#include "views/theme/ApplicationStyle.h"

#include <QScrollBar>

namespace irloom {

namespace {

constexpr std::size_t mostFunctions = 40;

QString escaped(llvm::StringRef text) {
    return QString::fromStdString(text.str()).toHtmlEscaped();
}

QString linkTo(const FunctionVersion& change) {
    const QString verb = change.isNew           ? StepNotes::tr("adds")
                         : change.bytes.empty() ? StepNotes::tr("removes")
                                                : StepNotes::tr("changes");
    return QString("%1 <a href='%2'>%3</a>")
        .arg(verb, QByteArray::fromStdString(change.name).toHex(), escaped(change.name));
}

} // namespace

StepNotes::StepNotes(PassSession& session, const Theme& theme) : m_session(session), m_theme(theme) {
    setObjectName("passNotes");
    setAccessibleName(tr("Explanation and remarks"));
    setPlaceholderText(tr("Choose a step to read what its pass does, and its remarks."));
    setStyleSheet("border: none; background: transparent;");
    setOpenLinks(false);
    connect(
        this, &QTextBrowser::anchorClicked, this,
        [&session](const QUrl& link) { session.showFunction(QByteArray::fromHex(link.toEncoded()).toStdString()); },
        Qt::QueuedConnection);
    afterThemeChange(*this, [this] {
        const int scroll = verticalScrollBar()->value();
        refresh();
        verticalScrollBar()->setValue(scroll);
    });
    connect(&session, &PassSession::moved, this, &StepNotes::refresh);
    connect(&session, &PassSession::judged, this, &StepNotes::refresh);
}

void StepNotes::refresh() {
    const PassStep* step = m_session.stepAt(m_session.stop().value_or(0));
    QString page;
    for (const QString& note : step ? notesOn(*step) : notesOnWhole())
        page += "<p style='margin: 0 0 4px 0'>" + note + "</p>";
    setHtml(page);
}

QStringList StepNotes::notesOn(const PassStep& step) const {
    QStringList notes{"<b>" + escaped(step.pass) + "</b> &nbsp;" + escaped(explanationOf(step.pass))};
    if (step.verdict)
        notes << QString("<font color='%1'>%2:</font> %3")
                     .arg(verdictColour(step.verdict, m_theme).name(), verdictLabel(step.verdict),
                          step.reason.empty() ? verdictMeaning(step.verdict) : escaped(step.reason));
    if (step.changes.size() > 1 || step.function.empty()) {
        QStringList links;
        for (const FunctionVersion& change : llvm::ArrayRef(step.changes).take_front(mostFunctions))
            links << linkTo(change);
        notes << tr("It %1.").arg(links.join(", ") + (step.changes.size() > mostFunctions ? tr(", and more") : ""));
    }
    notes << headerChanges();
    for (const Remark& remark : step.remarks)
        notes << describe(remark);
    return notes;
}

QStringList StepNotes::notesOnWhole() const {
    if (!m_session.hasTimeline())
        return {};
    QStringList notes{tr("<b>Pipeline</b> &nbsp;%1").arg(escaped(m_session.timeline().pipeline))};
    notes << headerChanges();
    QStringList remarks;
    for (const Remark& remark : m_session.timeline().otherRemarks) {
        if (m_session.listsAllFunctions() || remark.function == m_session.function())
            remarks << escaped(remark.pass) + " &nbsp;" + describe(remark);
    }
    remarks.removeDuplicates();
    if (!remarks.isEmpty())
        notes << tr("<b>From passes that changed nothing</b>") << remarks;
    return notes;
}

/// The graph has no place for these.
QStringList StepNotes::headerChanges() const {
    const FunctionDiff& difference = m_session.difference();
    QStringList notes;
    if (difference.before().blocks.empty() || difference.after().blocks.empty())
        return notes;
    if (difference.before().signature.text != difference.after().signature.text)
        notes << tr("Now: %1").arg(difference.after().signature.text.toHtmlEscaped());
    if (difference.attributes().mark != Mark::Same)
        notes << tr("Attributes now: %1").arg(difference.attributes().after.text.section(':', 1).toHtmlEscaped());
    return notes;
}

QString StepNotes::describe(const Remark& remark) const {
    const auto [word, colour] =
        std::array{std::pair{tr("Done"), m_theme.success}, std::pair{tr("Missed"), m_theme.warning},
                   std::pair{tr("Reason"), m_theme.mutedText}}
            .at(qToUnderlying(remark.kind));
    return QString("<font color='%1'>%2:</font> %3").arg(colour.name(), word, escaped(remark.message));
}

} // namespace irloom

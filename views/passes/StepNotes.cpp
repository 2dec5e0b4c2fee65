#include "views/passes/StepNotes.h"

#include "codegen/common/MachinePhases.h"
#include "codegen/common/PassCatalogue.h"
#include "codegen/common/PassedName.h"
#include "model/core/Names.h"
#include "views/prove/VerdictLook.h"
#include "views/theme/ApplicationStyle.h"

#include <llvm/ADT/StringExtras.h>

#include <QScrollBar>

#include <set>

namespace irloom {

namespace {

constexpr std::size_t mostFunctions = 40;

QString escaped(llvm::StringRef text) {
    return QString::fromStdString(text.str()).toHtmlEscaped();
}

/// LLVM's remarks put the names of functions in single quotes.
std::string readableMessageOf(const Remark& remark) {
    llvm::SmallVector<std::string> parts;
    for (const llvm::StringRef part : llvm::split(remark.message, '\'')) {
        const std::string name = spell('@', part);
        const std::string readable = parts.size() % 2 == 1 ? readableFunction(name) : name;
        parts.push_back(readable == name ? part.str() : readable);
    }
    return llvm::join(parts, "'");
}

QString linkTo(const FunctionVersion& change) {
    const QString verb = change.isNew           ? StepNotes::tr("adds")
                         : change.bytes.empty() ? StepNotes::tr("removes")
                                                : StepNotes::tr("changes");
    return QString("%1 <a href='function:%2'>%3</a>")
        .arg(verb, QByteArray::fromStdString(change.name).toHex(), escaped(readableFunction(change.name)));
}

} // namespace

StepNotes::StepNotes(PassSession& session, const Theme& theme) : m_session(session), m_theme(theme) {
    setObjectName("passNotes");
    setAccessibleName(tr("Explanation and remarks"));
    setPlaceholderText(tr("Choose a step to read what its pass does, and its remarks."));
    setStyleSheet("border: none; background: transparent;");
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, &StepNotes::follow, Qt::QueuedConnection);
    afterThemeChange(*this, [this] {
        const int scroll = verticalScrollBar()->value();
        refresh();
        verticalScrollBar()->setValue(scroll);
    });
    connect(&session, &PassSession::moved, this, &StepNotes::refresh);
    connect(&session, &PassSession::judged, this, &StepNotes::refresh);
}

void StepNotes::follow(const QUrl& link) {
    if (link.scheme() == "function")
        return m_session.showFunction(QByteArray::fromHex(link.path().toLatin1()).toStdString());
    if (link.path().toUInt() >= m_remarks.size())
        return;
    const Remark remark = m_remarks[link.path().toUInt()];
    link.scheme() == "graph" ? m_session.pointAt(remark) : m_session.leaveFor(remark);
}

void StepNotes::refresh() {
    m_remarks.clear();
    const PassStep* step = m_session.stepAt(m_session.stop().value_or(0));
    QString page;
    for (const QString& note : step ? notesOn(*step) : notesOnWhole())
        page += "<p style='margin: 0 0 4px 0'>" + note + "</p>";
    setHtml(page);
}

QStringList StepNotes::notesOn(const PassStep& step) {
    QStringList notes{"<b>" + escaped(step.pass) + "</b> &nbsp;" +
                      escaped(step.isOfCodeGenerator ? machineExplanationOf(step.pass) : explanationOf(step.pass))};
    if (step.isOfCodeGenerator)
        return notes << tr("This is a step of the code generator for %1. It cannot be adopted or proved.")
                            .arg(escaped(m_session.timeline().target));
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

QStringList StepNotes::notesOnWhole() {
    if (m_session.sides())
        return notesOnComparison();
    if (!m_session.hasTimeline())
        return {};
    QStringList notes;
    if (!m_session.timeline().pipeline.empty())
        notes << tr("<b>Pipeline</b> &nbsp;%1").arg(escaped(m_session.timeline().pipeline));
    if (m_session.generatesCode())
        notes << tr("<b>Target</b> &nbsp;%1").arg(escaped(m_session.timeline().target));
    else
        notes << headerChanges();
    QStringList remarks;
    std::set<std::tuple<std::string, std::string, InstructionId>> seen;
    for (const Remark& remark : m_session.timeline().otherRemarks) {
        const bool isWanted = m_session.listsAllFunctions() || remark.function == m_session.function() ||
                              m_session.timeline().steps.empty();
        if (isWanted && seen.emplace(remark.pass, remark.message, remark.subject).second)
            remarks << escaped(remark.pass) + " &nbsp;" + describe(remark);
    }
    if (!remarks.isEmpty())
        notes << tr("<b>From passes that changed nothing</b>") << remarks;
    return notes;
}

QStringList StepNotes::notesOnComparison() const {
    const FunctionDiff& difference = m_session.difference();
    if (!m_session.stop())
        return {};
    QStringList notes{"<b>" + escaped(readableFunction(m_session.function())) + "</b>"};
    if (difference.before().blocks.empty() || difference.after().blocks.empty())
        return notes;
    const auto addBoth = [&](const QString& pattern, const QString& before, const QString& after) {
        if (before != after)
            notes << pattern.arg(m_session.sides()->before, before).toHtmlEscaped()
                  << pattern.arg(m_session.sides()->after, after).toHtmlEscaped();
    };
    addBoth(tr("In %1: %2"), difference.before().signature.text, difference.after().signature.text);
    addBoth(tr("Attributes in %1: %2"), difference.attributes().before.text.section(':', 1).trimmed(),
            difference.attributes().after.text.section(':', 1).trimmed());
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

QString StepNotes::describe(const Remark& remark) {
    const auto [word, colour] =
        std::array{std::pair{tr("Done"), m_theme.success}, std::pair{tr("Missed"), m_theme.warning},
                   std::pair{tr("Reason"), m_theme.mutedText}}
            .at(qToUnderlying(remark.kind));
    QString note =
        QString("<font color='%1'>%2:</font> %3").arg(colour.name(), word, escaped(readableMessageOf(remark)));
    const auto addLink = [&](const QString& scheme, const QString& text) {
        note += QString(" &nbsp;<a href='%1:%2'>%3</a>").arg(scheme, QString::number(m_remarks.size()), text);
    };
    const PassStep* step = m_session.stepAt(m_session.stop().value_or(0));
    if (remark.function == m_session.function() ? m_session.difference().has(remark.subject)
                                                : remark.subject && step && step->changeOf(remark.function))
        addLink("graph", tr("Show"));
    if (remark.sourceLine != 0)
        addLink("line", tr("Source&nbsp;line&nbsp;%1").arg(remark.sourceLine));
    else if (remark.line != 0)
        addLink("line", tr("Line&nbsp;%1").arg(remark.line));
    m_remarks.push_back(remark);
    return note;
}

} // namespace irloom

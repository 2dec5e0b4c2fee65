#include "views/prove/ProofSession.h"

#include "model/core/Names.h"
#include "model/document/Background.h"
#include "model/edits/PoisonEdits.h"
#include "model/text/TextFile.h"

#include <QFileInfo>
#include <QTimer>

namespace irloom {

namespace {

/// Short enough that a hard pair does not keep a processor busy between edits.
constexpr std::chrono::seconds budgetOfAnEdit{5};

JobOptions optionsToProve(const ProveJob& job) {
    return {.limits = limitsForReading(job.source.size() + (job.after ? job.after->size() : 0))};
}

QString quotedName(const llvm::Value& value) {
    return QString::fromStdString(nameOf(value));
}

} // namespace

ProofSession::ProofSession(Editor& editor, WorkerPool& pool)
    : m_editor(editor), m_pool(pool),
      m_work(editor.scheduler(), {.outdated = [this] { forget(); }, .start = [this] { start(); }}) {
    connect(&editor.selection(), &Selection::functionChanged, this, [this] {
        if (followsFunctionOnShow())
            m_work.renew();
    });
}

void ProofSession::proveAgainst(Baseline baseline) {
    m_baseline = std::move(baseline);
    m_watcher.reset();
    if (std::holds_alternative<OtherFile>(m_baseline)) {
        m_watcher = std::make_unique<QFileSystemWatcher>();
        connect(m_watcher.get(), &QFileSystemWatcher::fileChanged, &m_work, &Subscription::renew);
    }
    m_work.renew();
    Q_EMIT changed();
}

void ProofSession::markPoint() {
    proveAgainst(MarkedText{m_editor.document().text()});
}

bool ProofSession::followsFunctionOnShow() const {
    return std::holds_alternative<OtherFile>(m_baseline) || std::holds_alternative<MarkedText>(m_baseline);
}

std::optional<ProofSession::Pair> ProofSession::pair() const {
    if (const auto* chosen = std::get_if<Pair>(&m_baseline))
        return *chosen;
    const Snapshot& snapshot = m_editor.snapshot();
    const llvm::Function* source = snapshot.module().getFunction("src");
    const llvm::Function* target = snapshot.module().getFunction("tgt");
    if (!std::holds_alternative<ByName>(m_baseline) || !source || !target || source->empty() || target->empty())
        return std::nullopt;
    return Pair{snapshot.idOf(source), snapshot.idOf(target)};
}

bool ProofSession::isActive() const {
    return followsFunctionOnShow() || pair();
}

QString ProofSession::subject() const {
    const auto name = [this](FunctionId id) {
        const llvm::Function* function = m_editor.snapshot().find(id);
        return function ? quotedName(*function) : tr("a missing function");
    };
    if (const std::optional<Pair> both = pair())
        return tr("%1 against %2").arg(name(both->target), name(both->source));
    const auto* file = std::get_if<OtherFile>(&m_baseline);
    return tr("%1 against %2")
        .arg(name(m_editor.selection().function()),
             file ? tr("%1 on disk").arg(QFileInfo(file->path).fileName()) : tr("the marked point"));
}

ValueId ProofSession::culprit() const {
    return m_proof && m_proof->culprit
               ? subjectAt(m_proof->culprit, m_editor.snapshot(), m_editor.document().sourceMap())
               : ValueId();
}

bool ProofSession::hasRunnableCounterexample() const {
    return m_proof && m_proof->verdict == ProofVerdict::Refuted && m_proof->canBeRun;
}

void ProofSession::forget() {
    m_pending.reset();
    m_proof.reset();
    m_offers.clear();
    Q_EMIT changed();
}

void ProofSession::start() {
    m_job = {.budget = budgetOfAnEdit};
    m_pending = std::make_unique<QObject>();
    Q_EMIT changed();
    if (!isActive())
        return;
    if (m_editor.document().textError())
        return giveUp(tr("The text does not parse."));
    const FunctionId shown = m_editor.selection().function();
    const Pair both = pair().value_or(Pair{shown, shown});
    const llvm::Function* source = m_editor.snapshot().find(both.source);
    const llvm::Function* target = m_editor.snapshot().find(both.target);
    if (!source || !target)
        return giveUp(tr("There is no function to prove."));
    m_job.sourceFunction = nameOf(*source);
    m_job.targetFunction = nameOf(*target);
    (followsFunctionOnShow() ? m_job.after.emplace() : m_job.source) = m_editor.document().text();
    if (const auto* file = std::get_if<OtherFile>(&m_baseline))
        return readThenAsk(file->path);
    if (const auto* marked = std::get_if<MarkedText>(&m_baseline))
        m_job.source = marked->text;
    ask();
}

void ProofSession::readThenAsk(const QString& path) {
    if (isStream(path))
        return giveUp(tr("That is a pipe or a device, and no file."));
    // A save replaces the file, which ends the watch.
    if (m_watcher->files().isEmpty())
        m_watcher->addPath(path);
    struct Contents {
        std::string bytes;
        std::string failure;
    };
    const auto read = std::make_shared<Contents>();
    inBackground(
        *m_pending, [read, path] { read->failure = llvm::toString(readFile(path).moveInto(read->bytes)); },
        [this, read] {
            if (!read->failure.empty())
                return giveUp(tr("The file cannot be read: %1").arg(QString::fromStdString(read->failure)));
            m_job.source = std::move(read->bytes);
            ask();
        });
}

void ProofSession::ask() {
    m_work.hold(m_pool.start(m_job, optionsToProve(m_job), {.answered = std::bind_front(&ProofSession::take, this)}));
}

void ProofSession::take(Answer<ProveJob> answer) {
    if (const WorkerFailure* failure = answer.failure())
        return giveUp(tr("The prover broke down: %1.").arg(QString::fromStdString(failure->describe())));
    Proofs& found = *answer.reply();
    if (!found.errors.empty()) {
        const Diagnostic& error = found.errors.front();
        const QString line = error.location ? tr("Line %1: ").arg(error.location.line) : QString();
        const bool isElsewhere = m_job.after && !found.errorsAreInAfter;
        return conclude(
            {.message = ((isElsewhere ? tr("In what it is proved against: ") : QString()) + line).toStdString() +
                        error.message,
             .culprit = isElsewhere ? Location() : error.location});
    }
    if (found.proofs.empty())
        return giveUp(tr("There is no function to prove."));
    // From the event loop, since a job is not to be replaced from its own answer.
    if (found.proofs.front().verdict == ProofVerdict::Refuted)
        QTimer::singleShot(0, m_pending.get(), [this] { askForMends(); });
    conclude(std::move(found.proofs.front()));
}

void ProofSession::conclude(Proof proof) {
    m_proof = std::move(proof);
    Q_EMIT changed();
}

void ProofSession::giveUp(const QString& reason) {
    conclude({.message = reason.toStdString()});
}

void ProofSession::askForMends() {
    m_job.findsMends = true;
    m_work.hold(m_pool.start(m_job, optionsToProve(m_job), {.answered = [this](Answer<ProveJob> answer) {
                                 if (answer.reply() && !answer.reply()->proofs.empty())
                                     offer(answer.reply()->proofs.front().mends);
                             }}));
}

void ProofSession::offer(const std::vector<Mend>& mends) {
    const Positions positions(m_editor.snapshot().module(), m_editor.document().sourceMap());
    for (const Mend& mend : mends) {
        const auto id = positions.idAt(mend.instruction).as<InstructionId>();
        const bool freezes = mend.kind == Mend::Kind::FreezeOperand;
        const Edit edit = freezes ? Edit(FreezeOperand{id, mend.operand}) : Edit(DropPoisonFlags{id});
        if (m_editor.document().whyNot(edit))
            continue;
        const QString line = QString::number(mend.instruction.location.line);
        const llvm::Instruction& instruction = *m_editor.snapshot().find(id);
        m_offers.push_back(
            {freezes ? tr("Freeze %1 on line %2").arg(quotedName(*instruction.getOperand(mend.operand)), line)
                     : tr("Drop the flags on line %1").arg(line),
             edit});
    }
    Q_EMIT changed();
}

} // namespace irloom

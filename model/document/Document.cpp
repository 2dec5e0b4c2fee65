#include "model/document/Document.h"

#include "model/core/Numbering.h"
#include "model/core/Refusal.h"
#include "model/diagnostics/check/Check.h"
#include "model/diagnostics/check/Neighbourhood.h"
#include "model/document/Background.h"
#include "model/document/Matching.h"
#include "model/document/TrialReader.h"
#include "model/exercise/Exercise.h"
#include "model/journal/Transaction.h"
#include "model/reading/Reader.h"

#include <QThreadPool>

namespace irloom {

namespace {

/// Roughly the memory of a module and its text, for each byte of that text.
constexpr std::size_t bytesPerTextByte = 12;
/// Reading this much takes about as long as a frame.
constexpr std::size_t smallestReadInBackground = 200'000;
constexpr const char* reloadLabel = "Reload";

QString labelOf(const Step* step) {
    return step ? QString::fromStdString(step->label) : QString();
}

/// Destroying a large module takes several frames, so another thread does it.
std::shared_ptr<Snapshot> shared(std::unique_ptr<Snapshot> snapshot) {
    if (snapshot->text().size() < smallestReadInBackground)
        return snapshot;
    return {snapshot.release(), [](Snapshot* unused) {
                QThreadPool::globalInstance()->start([unused] { std::default_delete<Snapshot>()(unused); });
            }};
}

/// Errors first, and otherwise as they came.
std::vector<Diagnostic> bySeverity(const std::vector<Diagnostic>& problems) {
    std::vector<Diagnostic> sorted;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note})
        std::ranges::copy_if(problems, std::back_inserter(sorted),
                             [=](const Diagnostic& each) { return each.severity == severity; });
    return sorted;
}

} // namespace

Document::Document(QObject* parent, std::size_t historyCap)
    : QObject(parent), m_version{std::make_shared<Snapshot>()}, m_history(historyCap) {}

void Document::load(std::string text) {
    Reading reading = readText(text, [this](Snapshot& fresh) { fresh.ids().continueAfter(snapshot().ids()); });
    startWith(std::move(text), std::move(reading));
}

void Document::open(TrialResult tried) {
    if (tried.fatal)
        return loadUnreadable(std::move(tried.text), std::move(*tried.fatal));
    load(std::move(tried.text));
    if (tried.upgradedText) {
        pushText(std::move(*tried.upgradedText), "Upgrade");
        m_savedSerials.push_back(m_version.serial);
        readUnread({}, std::move(tried.upgradeWarnings));
    }
}

void Document::reload(TrialResult tried) {
    std::string& fresh = tried.upgradedText ? *tried.upgradedText : tried.text;
    if (fresh == text())
        return markSaved();
    endTyping();
    // A file that is written in pieces may not parse in between, and that is no step to come back to.
    if (textError() && !hasEdits() && !canRedo() && undoLabel() == reloadLabel)
        setUnreadText(std::move(fresh));
    else
        pushText(std::move(fresh), reloadLabel);
    m_savedSerials = {m_version.serial};
    m_isFileGone = false;
    readUnread(std::move(tried.fatal), std::move(tried.upgradeWarnings));
}

void Document::takeCompiled(TrialResult tried) {
    std::string& fresh = tried.upgradedText ? *tried.upgradedText : tried.text;
    const bool isOther = fresh != text();
    endTyping();
    if (isOther)
        pushText(std::move(fresh), "Compile");
    m_savedSerials.push_back(m_version.serial);
    m_isFileGone = false;
    if (isOther)
        readUnread(std::move(tried.fatal), std::move(tried.upgradeWarnings));
    else
        Q_EMIT savedStateChanged();
}

void Document::loadUnreadable(std::string text, Diagnostic fatal) {
    startWith(std::move(text), {.error = std::move(fatal)});
}

void Document::adopt(std::string text, Reading reading, std::vector<Diagnostic> problems) {
    reset(std::move(text), std::move(reading));
    m_version.checked = std::move(problems);
    announce({Change::Extent::Module});
}

void Document::startWith(std::string text, Reading reading) {
    reset(std::move(text), std::move(reading));
    announce({Change::Extent::Module});
}

void Document::reset(std::string text, Reading reading) {
    m_history.clear();
    endTyping();
    m_savedSerials = {m_revision + 1};
    auto loose = reading.snapshot ? nullptr : std::make_shared<const std::string>(std::move(text));
    m_version = {reading.snapshot ? shared(std::move(reading.snapshot)) : std::make_shared<Snapshot>(),
                 std::move(loose),
                 std::move(reading.error),
                 false,
                 m_savedSerials.front(),
                 std::move(reading.laterErrors)};
}

std::optional<QString> Document::whyNot(const Edit& edit) const {
    if (llvm::Error refusal = textError() || hasUnreadText() ? checkTextParses() : edit.check(snapshot()))
        return QString::fromStdString(llvm::toString(std::move(refusal)));
    return std::nullopt;
}

llvm::Expected<ValueId> Document::apply(const Edit& edit) {
    IRLOOM_TRY(checkTextParses());
    auto journal = std::make_unique<Journal>(m_version.snapshot);
    Transaction transaction(*m_version.snapshot, *journal);
    llvm::Expected<ValueId> subject = edit.apply(transaction);
    if (!subject)
        journal->undo();
    if (!subject || journal->isEmpty())
        return subject;

    endTyping();
    transaction.spliceText();
    Change change = transaction.change();
    change.subject = *subject;
    const std::size_t bytes = journal->bytes() + transaction.bytesOfText();
    Version before = std::exchange(m_version, {.snapshot = m_version.snapshot, .serial = m_revision + 1});
    m_history.push({edit.label(), change, std::move(before), std::move(journal), bytes});
    announce(change);
    return subject;
}

void Document::replaceText(std::string text, const std::string& label) {
    endTyping();
    pushText(std::move(text), label);
    readTyped();
}

void Document::type(std::string text) {
    if (std::exchange(m_isTyping, true))
        setUnreadText(std::move(text));
    else
        pushText(std::move(text), "Typing");
    Q_EMIT typed();
    Q_EMIT savedStateChanged();
}

void Document::pushText(std::string text, const std::string& label) {
    const std::size_t size =
        std::max(text.size(), m_version.looseText ? m_version.looseText->size() : snapshot().text().size());
    Version before = m_version;
    before.checked = m_checked;
    m_history.push({label, {Change::Extent::Module}, std::move(before), nullptr, size * bytesPerTextByte});
    setUnreadText(std::move(text));
}

void Document::setUnreadText(std::string text) {
    m_version.looseText = std::make_shared<const std::string>(std::move(text));
    m_version.isUnread = true;
    m_version.serial = ++m_revision;
}

void Document::readTyped(std::optional<Diagnostic> fatal) {
    if (hasUnreadText() && m_serialBeingRead != m_version.serial)
        readUnread(std::move(fatal), {});
}

void Document::readUnread(std::optional<Diagnostic> fatal, std::vector<Diagnostic> warnings) {
    if (fatal)
        return takeReading({.error = std::move(fatal)}, std::move(warnings));
    if (m_trialReader && text().size() >= smallestReadInBackground)
        return readInBackground(std::move(warnings));
    takeReading(readText(text(), [this](Snapshot& fresh) { inheritIds(fresh, snapshot()); }), std::move(warnings));
}

/// Only this thread may look at the present module, so the ids are handed over here, between the two halves.
void Document::readInBackground(std::vector<Diagnostic> warnings) {
    struct Work {
        ParsedText parsed;
        Reading reading;
        std::optional<std::vector<Diagnostic>> checked;
    };
    const auto work = std::make_shared<Work>();
    const auto isWanted = [this, serial = m_serialBeingRead.emplace(m_version.serial)] {
        if (m_serialBeingRead == serial && m_version.serial != serial)
            m_serialBeingRead.reset();
        return m_serialBeingRead == serial && hasUnreadText();
    };
    const auto bindAndCheck = [work] {
        work->reading = bindText(std::move(work->parsed));
        if (const auto& fresh = work->reading.snapshot) {
            work->checked = checkModule(*fresh);
            fresh->numbering().prepare();
        }
    };
    const auto take = [this, work, isWanted, warnings = std::move(warnings)] {
        if (!isWanted())
            return;
        m_version.checked = std::move(work->checked);
        takeReading(std::move(work->reading), warnings);
    };
    inBackground(
        *this, [work, text = m_version.looseText] { work->parsed = parseText(*text); },
        [=, this] {
            if (!isWanted())
                return;
            const auto& fresh = work->parsed.reading.snapshot;
            if (!fresh)
                return inBackground(*this, bindAndCheck, take);
            inPortions(*this, [=, this, inheritMore = inheritIdsInPortions(*fresh, snapshot())] {
                if (!isWanted())
                    return false;
                if (inheritMore())
                    return true;
                inBackground(*this, bindAndCheck, take);
                return false;
            });
        });
    Q_EMIT savedStateChanged();
}

void Document::takeReading(Reading reading, std::vector<Diagnostic> warnings) {
    // Views may point into the old module until they have heard of the new one.
    const std::shared_ptr<const Snapshot> old = m_version.snapshot;
    if (reading.snapshot) {
        inheritPlaces(*reading.snapshot, *old);
        m_version.snapshot = shared(std::move(reading.snapshot));
        m_version.looseText.reset();
    }
    m_version.textError = std::move(reading.error);
    m_version.textProblems = std::move(reading.laterErrors);
    llvm::append_range(m_version.textProblems, warnings);
    m_version.isUnread = false;
    announce({Change::Extent::Module});
}

QString Document::undoLabel() const {
    return labelOf(m_history.nextUndo());
}

QString Document::redoLabel() const {
    return labelOf(m_history.nextRedo());
}

void Document::undo() {
    travel(m_history.nextUndo(), &History::undo);
}

void Document::redo() {
    travel(m_history.nextRedo(), &History::redo);
}

void Document::dropRedo() {
    endTyping();
    m_history.dropUndone();
}

/// A module that is swapped out stays as it is, and so do its problems.
void Document::travel(const Step* step, const Step& (History::*move)(Version&)) {
    endTyping();
    if (!step)
        return;
    if (!step->journal)
        m_version.checked = m_checked;
    announce((m_history.*move)(m_version).change);
}

void Document::markSaved() {
    endTyping();
    m_savedSerials = {m_version.serial};
    m_isFileGone = false;
    Q_EMIT savedStateChanged();
}

void Document::markUnsaved() {
    m_savedSerials.clear();
    Q_EMIT savedStateChanged();
}

void Document::setFileGone(bool isGone) {
    if (std::exchange(m_isFileGone, isGone) != isGone)
        Q_EMIT savedStateChanged();
}

std::string Document::line(unsigned number) const {
    if (!m_version.looseText)
        return snapshot().text().line(number);
    llvm::StringRef rest = *m_version.looseText;
    for (; number > 1 && !rest.empty(); --number)
        rest = rest.split('\n').second;
    return rest.split('\n').first.str();
}

llvm::Error Document::checkTextParses() const {
    if (hasUnreadText())
        return refuse("The text that you typed is still being read. Try again in a moment.");
    if (textError())
        return refuse("The graph cannot be edited while the text has an error: {0}", textError()->message);
    return llvm::Error::success();
}

// By value: a listener may apply an edit, which can drop the step that the change came from.
void Document::announce(Change change) {
    change.splices = m_version.snapshot->text().takeSplices();
    if (m_version.checked)
        m_checked = *std::exchange(m_version.checked, std::nullopt);
    else if (change.extent >= Change::Extent::Bodies)
        recheck(change);
    ++m_revision;
    listTextProblems();
    Q_EMIT changed(change);
    Q_EMIT savedStateChanged();
}

/// Nothing if the whole module must be checked.
std::optional<std::vector<FunctionId>> Document::functionsToRecheck(const Change& change) const {
    if (change.extent == Change::Extent::Bodies)
        return change.functions;
    const auto isInBody = [this](const Diagnostic& problem) {
        return llvm::isa_and_nonnull<llvm::Instruction, llvm::BasicBlock>(snapshot().ids().valueOf(problem.subject));
    };
    if (!change.globals || hasErrors(m_checked) || !llvm::all_of(m_checked, isInBody))
        return std::nullopt;
    return functionsToCheckAround(snapshot(), *change.globals);
}

void Document::recheck(const Change& change) {
    const auto functions = functionsToRecheck(change);
    if (textError()) {
        m_checked = {*textError()};
    } else if (!functions) {
        m_checked = checkModule(snapshot());
    } else {
        std::erase_if(m_checked, [&](const Diagnostic& problem) {
            return problem.subject && (!snapshot().find(problem.subject) ||
                                       llvm::is_contained(*functions, snapshot().functionOf(problem.subject)));
        });
        for (const FunctionId function : *functions)
            llvm::append_range(m_checked, checkFunction(snapshot(), *snapshot().find(function)));
    }
}

/// They are places in one text, so even an edit that needs no new check outdates them.
void Document::listTextProblems() {
    m_problems = m_checked;
    llvm::append_range(m_problems, m_version.textProblems);
    if (!textError())
        llvm::append_range(m_problems, problemsOfDirectives(snapshot().annotations().directives,
                                                            [this] { return llvm::StringRef(text()); }));
    m_problems = bySeverity(m_problems);
}

} // namespace irloom

#include "views/passes/StopAnalysis.h"

#include "codegen/jobs/AnalyzeJob.h"
#include "codegen/jobs/ExtractJob.h"
#include "model/core/Names.h"
#include "model/query/FindFunction.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

/// Gives the function's blocks and lines the listing's ids, and all else ids that no timeline has.
llvm::Function* bindToListing(Snapshot& snapshot, const std::string& name, const FunctionListing& listing) {
    llvm::Function* function =
        llvm::expectedToOptional(findDefinition(snapshot.module(), name, "show")).value_or(nullptr);
    const auto isAsLong = [](const llvm::BasicBlock& block, const BlockListing& listed) {
        return block.size() == listed.lines.size();
    };
    if (!function ||
        !std::equal(function->begin(), function->end(), listing.blocks.begin(), listing.blocks.end(), isAsLong))
        return nullptr;
    std::uint32_t last = 1U << 31;
    for (llvm::GlobalValue& global : snapshot.module().global_values())
        snapshot.ids().bind(ValueId(++last), global);
    for (llvm::Function& each : snapshot.module()) {
        for (llvm::Argument& argument : each.args())
            snapshot.ids().bind(ValueId(++last), argument);
    }
    for (const auto [block, listed] : llvm::zip_equal(*function, listing.blocks)) {
        snapshot.ids().bind(listed.id, block);
        for (const auto [instruction, line] : llvm::zip_equal(block, listed.lines))
            snapshot.ids().bind(line.id, instruction);
    }
    return function;
}

void nameValues(const llvm::Function& function, const Snapshot& snapshot, FunctionListing& listing) {
    const LocalNames names(function);
    QHash<QString, ValueId> ids;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (!instruction.getType()->isVoidTy())
            ids[QString::fromStdString(names(instruction))] = snapshot.idOf(&instruction);
    }
    const auto nameIn = [&ids](Row& row) {
        for (Span& span : row.spans) {
            span.value = ids.value(row.text.mid(span.range.start, span.range.length));
            span.defines = span.value && span.range.start == 0;
        }
    };
    listing.id = snapshot.idOf(&function);
    for (BlockListing& block : listing.blocks) {
        for (LineListing& line : block.lines) {
            if (snapshot.find(line.id))
                llvm::for_each(line.rows, nameIn);
        }
    }
}

} // namespace

StopAnalysis::StopAnalysis(const PassSession& session, Side side, const Theme& theme)
    : m_session(session), m_side(side), m_theme(theme), m_replay(session.pool()) {
    connect(&session, &PassSession::moved, this, &StopAnalysis::forget);
}

Decoration StopAnalysis::decorate(const OverlayChoice& choice, FunctionListing& shown) {
    const FunctionDiff& difference = m_session.difference();
    if (choice.empty() || m_session.function() == globalsName ||
        (m_side == Side::Before ? difference.before() : difference.after()).blocks.empty())
        return {};
    if (m_session.isBelowIr(m_session.stop().value_or(0)))
        return {
            .legend = {{tr("Overlays"), m_theme.text, tr("not drawn: they are for IR, before the code generator")}}};
    if (!std::exchange(m_hasAsked, true))
        fetch();
    if (!m_function)
        return {.legend = {{tr("Overlays"), m_theme.text, m_excuse.isEmpty() ? tr("being worked out…") : m_excuse}}};
    if (const Wanted wanted = wantedBy(choice); wanted != m_wanted && wanted != Wanted())
        ask(wanted);
    nameValues(*m_function, *m_reading.snapshot, shown);
    return irloom::decorate(choice, *m_reading.snapshot, shown, m_findings, m_theme);
}

void StopAnalysis::forget() {
    m_replay.drop();
    m_job = {};
    m_hasAsked = false;
    m_excuse.clear();
    m_function = nullptr;
    m_reading = {};
    m_wanted = {};
    m_findings = {};
}

void StopAnalysis::fetch() {
    PassSession::Stop stop = m_session.stop().value_or(0);
    if (m_side == Side::Before)
        stop = m_session.stepAt(stop) ? stop - 1 : 0;
    const PassStep* step = m_session.stepAt(stop);
    if (!step)
        return extract(stop == 0 ? m_session.job().source : m_session.result().text);
    m_replay.start(m_session.jobUpTo(*step), [this](const PipelineResult& replayed) {
        replayed ? extract(replayed.text) : excuse(replayed.message);
    });
}

void StopAnalysis::extract(const std::string& module) {
    const auto deliver = [this](Answer<ExtractJob> answer) {
        answer.reply() ? read(*answer.reply()) : excuse(answer.failure()->describe());
    };
    m_job = m_session.pool().start(ExtractJob{module, m_session.function()},
                                   {.limits = limitsForReading(module.size())}, {.answered = deliver});
}

void StopAnalysis::read(const std::string& text) {
    const FunctionDiff& difference = m_session.difference();
    const llvm::Function* function = nullptr;
    m_reading = readText(text, [&](Snapshot& snapshot) {
        function = bindToListing(snapshot, m_session.function(),
                                 m_side == Side::Before ? difference.before() : difference.after());
    });
    if (!function || !m_reading.snapshot)
        return excuse("the function could not be got back as it is shown");
    m_function = function;
    announce();
}

void StopAnalysis::ask(Wanted wanted) {
    m_wanted = wanted;
    m_findings.isStale = true;
    const auto deliver = [this](Answer<AnalyzeJob> answer) {
        m_findings = findingsFrom(std::move(answer), Positions(*m_function, m_reading.map));
        announce();
    };
    const std::string& text = m_reading.snapshot->text().whole();
    m_job = m_session.pool().start(AnalyzeJob{text, m_session.function(), wanted},
                                   {.limits = limitsForReading(text.size())}, {.answered = deliver});
}

void StopAnalysis::excuse(const std::string& reason) {
    m_excuse = tr("not drawn: %1").arg(QString::fromStdString(reason));
    announce();
}

/// Queued, since whoever hears of it may ask again, and so drop the job whose handler this is.
void StopAnalysis::announce() {
    QMetaObject::invokeMethod(this, &StopAnalysis::found, Qt::QueuedConnection);
}

} // namespace irloom

#include "codegen/worker/passes/Recorder.h"

#include "model/core/Names.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

constexpr std::size_t mostRemarks = 500;

} // namespace

Recorder::Recorder(const llvm::Module& module, Identities* identities, const Shells& shells)
    : m_module(module), m_shells(shells), m_freezer(module, identities), m_lastGlobals(lastGlobals()) {
    for (const llvm::Function& function : module) {
        if (!function.isDeclaration())
            m_known[nameOf(function)].frozen = m_freezer.freeze(function);
    }
    m_known[globalsName].frozen = m_freezer.freezeGlobals();
    m_timeline.instructionsBefore = m_timeline.instructionsAfter = module.getInstructionCount();
}

void Recorder::afterPass(const PassRun& run) {
    PassStep step{run.pass, run.functions.size() == 1 ? run.functions.front() : "", run.passesRun};
    step.instructionsBefore = instructionsIn(step.function);
    if (run.function)
        compare(step.function, m_freezer.freeze(*run.function), step);
    else
        compareFunctions(run.functions, step);
    if (const auto former = std::exchange(m_lastGlobals, lastGlobals());
        former != m_lastGlobals || run.functions.empty())
        compare(std::string(globalsName), m_freezer.freezeGlobals(), step);
    if (step.changes.empty())
        return afterIdlePass();
    step.instructionsAfter = instructionsIn(step.function);
    step.remarks = std::exchange(m_remarks, {});
    if (onStep)
        onStep(step, run);
    m_timeline.steps.push_back(std::move(step));
}

bool Recorder::hasRoomForRemark() const {
    return m_remarks.size() < mostRemarks;
}

void Recorder::afterIdlePass() {
    for (Remark& remark : std::exchange(m_remarks, {})) {
        if (m_timeline.otherRemarks.size() < mostRemarks)
            m_timeline.otherRemarks.push_back(std::move(remark));
    }
}

/// Besides those that the pass ran on, it looks for functions that came or went.
void Recorder::compareFunctions(const std::vector<std::string>& ranOn, PassStep& step) {
    llvm::StringSet<> present{globalsName};
    for (const llvm::Function& function : m_module) {
        if (!m_shells.isLiveDefinition(function))
            continue;
        const std::string name = nameOf(function);
        present.insert(name);
        if (ranOn.empty() || llvm::is_contained(ranOn, name) || m_known[name].frozen.bytes.empty())
            compare(name, m_freezer.freeze(function), step);
    }
    std::vector<std::string> gone;
    for (const auto& [name, known] : m_known) {
        if (!known.frozen.bytes.empty() && !present.contains(name))
            gone.push_back(name.str());
    }
    llvm::sort(gone);
    for (const std::string& name : gone)
        compare(name, {}, step);
}

void Recorder::compare(const std::string& name, Freezer::Frozen now, PassStep& step) {
    Known& known = m_known[name];
    if (now.digest == known.frozen.digest)
        return;
    step.changes.push_back({name, now.bytes, known.frozen.bytes.empty()});
    m_timeline.instructionsAfter += now.instructions - known.frozen.instructions;
    if (!std::exchange(known.hasChanged, true))
        m_timeline.originals.push_back({name, std::move(known.frozen.bytes)});
    known.frozen = std::move(now);
}

std::size_t Recorder::instructionsIn(const std::string& function) const {
    if (function.empty())
        return m_timeline.instructionsAfter;
    const auto found = m_known.find(function);
    return found == m_known.end() ? 0 : found->second.frozen.instructions;
}

std::pair<const void*, const void*> Recorder::lastGlobals() const {
    return {m_module.empty() ? nullptr : &*m_module.rbegin(),
            m_module.global_empty() ? nullptr : &*std::prev(m_module.global_end())};
}

PassTimeline Recorder::finish(std::size_t passesRun) {
    afterPass({.pass = "(clean-up)", .passesRun = passesRun + 1});
    m_timeline.passesRun = passesRun;
    return std::move(m_timeline);
}

} // namespace irloom

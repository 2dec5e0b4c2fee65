#include "codegen/jobs/DiffJob.h"
#include "codegen/jobs/Wire.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/diff/Alignment.h"
#include "codegen/worker/diff/Pairing.h"
#include "codegen/worker/passes/Freezer.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

using Fate = FunctionDifference::Change;

ModuleDifference differenceOf(Snapshot& before, Snapshot& after) {
    const std::vector<Definition> formers = definitionsOf(before);
    const std::vector<Definition> presents = definitionsOf(after);
    ModuleDifference difference;
    for (const auto& [former, present] : mismatchesOf(formers, presents)) {
        const Fate fate = !former ? Fate::Added : !present ? Fate::Removed : Fate::Changed;
        const Definition& either = present ? *present : *former;
        if (either.hasBody || (former && former->hasBody))
            difference.functions.push_back({either.name, fate});
        else
            difference.globals.push_back(sentence(
                "{0} is {1}", either.kind == Definition::Kind::Part ? "the debug info" : either.name, nameOf(fate)));
    }
    std::ranges::sort(difference.functions, {}, &FunctionDifference::name);
    llvm::sort(difference.globals);
    difference.globals.erase(llvm::unique(difference.globals), difference.globals.end());
    return difference;
}

void stripLooks(llvm::Module& module) {
    llvm::StripDebugInfo(module);
    for (llvm::Function& function : module) {
        const auto unname = [](llvm::Value& value) { value.setName(""); };
        llvm::for_each(function.args(), unname);
        llvm::for_each(function, unname);
        llvm::for_each(llvm::instructions(function), unname);
    }
}

void findWhatIsCosmetic(Snapshot& before, Snapshot& after, std::vector<FunctionDifference>& functions) {
    stripLooks(before.module());
    stripLooks(after.module());
    llvm::StringSet<> names;
    for (const FunctionDifference& function : differenceOf(before, after).functions)
        names.insert(function.name);
    for (FunctionDifference& function : functions)
        function.isCosmetic = function.change == Fate::Changed && !names.contains(function.name);
}

/// The encoded functions and globals of a source, by name.
llvm::StringMap<std::string> freezeNamed(const std::string& bytes, const llvm::StringSet<>& names, std::size_t& size) {
    const Source source = readSource(bytes);
    Identities identities(*source.snapshot);
    source.snapshot->annotations().localNumbers.clear();
    Freezer freezer(source.snapshot->module(), &identities);
    llvm::StringMap<std::string> frozen;
    for (const llvm::Function& function : source.snapshot->module()) {
        if (!function.isDeclaration() && names.contains(nameOf(function)))
            frozen[nameOf(function)] = freezer.freeze(function).bytes;
    }
    frozen[globalsName] = freezer.freezeGlobals().bytes;
    size = source.snapshot->module().getInstructionCount();
    return frozen;
}

PassTimeline timelineOf(const DiffJob& job, const ModuleDifference& difference) {
    std::vector<std::string> names;
    llvm::append_range(names, llvm::map_range(difference.functions, std::mem_fn(&FunctionDifference::name)));
    if (!difference.globals.empty())
        names.emplace_back(globalsName);
    llvm::StringSet<> wanted;
    wanted.insert_range(names);
    PassTimeline timeline;
    const auto formers = freezeNamed(job.before, wanted, timeline.instructionsBefore);
    const auto presents = freezeNamed(job.after, wanted, timeline.instructionsAfter);
    PassStep& step = timeline.steps.emplace_back();
    for (const std::string& name : names) {
        const std::string former = formers.lookup(name);
        std::optional<FrozenFunction> present = wire::decode<FrozenFunction>(presents.lookup(name));
        if (present)
            alignIds(wire::decode<FrozenFunction>(former).value_or(FrozenFunction()), *present);
        timeline.originals.push_back({name, former});
        step.changes.push_back({name, present ? wire::encode(*present) : "", former.empty()});
    }
    return timeline;
}

} // namespace

void perform(const DiffJob& job, Channel& channel) {
    const Source before = readSource(job.before);
    const Source after = readSource(job.after);
    for (const Source* source : {&before, &after}) {
        if (source->error)
            channel.reply<DiffJob>({problemsOf(*source), source == &after});
        if (job.ignoresDebugInfo)
            llvm::StripDebugInfo(source->snapshot->module());
    }
    ModuleDifference difference = differenceOf(*before.snapshot, *after.snapshot);
    if (std::ranges::count(difference.functions, Fate::Changed, &FunctionDifference::change) > 0)
        findWhatIsCosmetic(*before.snapshot, *after.snapshot, difference.functions);
    if (job.recordsCode && !difference.isEmpty())
        difference.timeline = timelineOf(job, difference);
    channel.reply<DiffJob>(difference);
}

} // namespace irloom

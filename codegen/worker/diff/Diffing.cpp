#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/diff/Pairing.h"
#include "codegen/worker/diff/SideBySide.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

using Fate = ItemDifference::Change;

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
            difference.globals.push_back(
                {either.kind == Definition::Kind::Part ? "the debug info" : either.name, fate});
    }
    const auto key = [](const ItemDifference& item) { return std::tie(item.name, item.change); };
    std::ranges::sort(difference.functions, {}, key);
    std::ranges::sort(difference.globals, {}, key);
    difference.globals.erase(
        llvm::unique(difference.globals, [&](const auto& a, const auto& b) { return key(a) == key(b); }),
        difference.globals.end());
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

void findWhatIsCosmetic(Snapshot& before, Snapshot& after, std::vector<ItemDifference>& functions) {
    stripLooks(before.module());
    stripLooks(after.module());
    llvm::StringSet<> names;
    for (const ItemDifference& function : differenceOf(before, after).functions)
        names.insert(function.name);
    for (ItemDifference& function : functions)
        function.isCosmetic = function.change == Fate::Changed && !names.contains(function.name);
}

/// LLVM upgrades more when it reads bitcode than when it reads text, so text that stands against bitcode goes that way
/// too.
DiffJob inOneForm(DiffJob job) {
    if (isBitcode(job.before) == isBitcode(job.after))
        return job;
    std::string& text = isBitcode(job.before) ? job.after : job.before;
    if (const Source source = readSource(text); !hasErrors(problemsOf(source)))
        text = bitcodeOf(moduleAsStated(source));
    return job;
}

[[noreturn]] void compare(const DiffJob& job, Channel& channel) {
    const Source before = readSource(job.before);
    const Source after = readSource(job.after);
    for (const Source* source : {&before, &after}) {
        if (source->error)
            channel.reply<DiffJob>({problemsOf(*source), source == &after});
        if (job.ignoresDebugInfo)
            llvm::StripDebugInfo(source->snapshot->module());
    }
    ModuleDifference difference = differenceOf(*before.snapshot, *after.snapshot);
    if (std::ranges::count(difference.functions, Fate::Changed, &ItemDifference::change) > 0)
        findWhatIsCosmetic(*before.snapshot, *after.snapshot, difference.functions);
    if (job.recordsCode && !difference.isEmpty())
        difference.timeline = timelineOf(job, difference);
    channel.reply<DiffJob>(difference);
}

} // namespace

void perform(const DiffJob& job, Channel& channel) {
    compare(inOneForm(job), channel);
}

} // namespace irloom

#include "codegen/jobs/TrialJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "model/document/Selection.h"
#include "model/listing/Lister.h"
#include "model/upgrade/OldModule.h"

namespace irloom {
namespace {

/// The editor shows the upgraded text, in which the repairs are already made.
std::vector<Diagnostic> warningsAfter(const Upgrade& upgraded) {
    std::vector<Diagnostic> warnings = upgraded.warnings;
    for (Diagnostic& warning : warnings) {
        warning.location = upgraded.rewrite.toCurrent(warning.location);
        warning.message += " Done on opening: " + warning.repairs.front().title + ".";
        warning.repairs.clear();
    }
    return warnings;
}

constexpr std::size_t smallestLargeText = 200'000;

Source readForTrial(const std::string& bytes, Channel& channel) {
    const bool isLargeText = bytes.size() >= smallestLargeText && llvm::StringRef(bytes).contains('\n');
    ParsedText parsed = isLargeText ? parseText(bytes) : ParsedText();
    if (!parsed.reading.snapshot || mayBeOutdated(parsed.reading.snapshot->module()))
        return readSource(bytes);
    channel.report(TrialProgress{TrialProgress::Stage::Parsed});
    Source source{bindText(std::move(parsed))};
    if (const auto& snapshot = source.snapshot)
        channel.report(
            TrialProgress{TrialProgress::Stage::Listed, listFunction(*snapshot, firstDefinition(*snapshot))});
    return source;
}

} // namespace

void perform(const TrialJob& job, Channel& channel) {
    Source source = readForTrial(job.source, channel);
    if (source.error && source.error->code == Code::Unreadable)
        channel.reply<TrialJob>({.unreadable = source.error});
    if (source.snapshot) {
        problemsOf(source);
        channel.report(TrialProgress{TrialProgress::Stage::Checked});
        llvm::nulls() << source.snapshot->module();
        // Deeply nested constants are destroyed by recursion, so this step can crash too.
        source.snapshot.reset();
    }
    if (source.upgrade)
        channel.reply<TrialJob>(
            {.upgradedText = source.upgrade->rewrite.text(), .upgradeWarnings = warningsAfter(*source.upgrade)});
    channel.reply<TrialJob>({.disassembly = std::move(source.disassembly)});
}

} // namespace irloom

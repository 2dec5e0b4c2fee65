#include "codegen/jobs/TrialJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "model/syntax/Parser.h"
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
    std::unique_ptr<Snapshot> snapshot = isLargeText ? readModuleOnly(bytes) : nullptr;
    if (!snapshot || mayBeOutdated(snapshot->module()))
        return readSource(bytes);
    channel.report(ParsedAsItIs());
    snapshot->ids().assignAll(snapshot->module());
    return {{std::move(snapshot)}};
}

} // namespace

void perform(const TrialJob& job, Channel& channel) {
    Source source = readForTrial(job.source, channel);
    if (source.error && source.error->code == Code::Unreadable)
        channel.reply<TrialJob>({.unreadable = source.error});
    if (source.snapshot) {
        problemsOf(source);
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

#include "codegen/files/TrialJob.h"

#include "model/text/Printer.h"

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

} // namespace

void perform(const TrialJob& job, Channel& channel) {
    Source source = readSource(job.source);
    if (source.error && source.error->code == Code::Unreadable)
        channel.reply<TrialJob>({.unreadable = source.error});
    if (source.snapshot) {
        problemsOf(source);
        printText(*source.snapshot);
        // Deeply nested constants are destroyed by recursion, so this step can crash too.
        source.snapshot.reset();
    }
    if (source.upgrade)
        channel.reply<TrialJob>(
            {.upgradedText = source.upgrade->rewrite.text(), .upgradeWarnings = warningsAfter(*source.upgrade)});
    channel.reply<TrialJob>({.disassembly = std::move(source.disassembly)});
}

} // namespace irloom

#include "codegen/files/TrialJob.h"

#include "model/text/Printer.h"

namespace irloom {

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
    channel.reply<TrialJob>({.disassembly = std::move(source.disassembly)});
}

} // namespace irloom

#include "codegen/analysis/AnalyzeJob.h"

namespace irloom {

void perform(const AnalyzeJob&, Channel& channel) {
    channel.reply<AnalyzeJob>({});
}

} // namespace irloom

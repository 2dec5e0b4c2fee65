#include "codegen/jobs/CheckJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"

namespace irloom {

void perform(const CheckJob& job, Channel& channel) {
    channel.reply<CheckJob>(problemsOf(readSource(job.source)));
}

} // namespace irloom

#include "codegen/files/CheckJob.h"

namespace irloom {

void perform(const CheckJob& job, Channel& channel) {
    channel.reply<CheckJob>(problemsOf(readSource(job.source)));
}

} // namespace irloom

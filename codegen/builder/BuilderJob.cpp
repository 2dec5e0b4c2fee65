#include "codegen/builder/BuilderJob.h"

namespace irloom {

void perform(const BuilderJob&, Channel& channel) {
    channel.reply<BuilderJob>({});
}

} // namespace irloom

#include "codegen/native/AssemblyJob.h"

namespace irloom {

void perform(const AssemblyJob&, Channel& channel) {
    channel.reply<AssemblyJob>({});
}

} // namespace irloom

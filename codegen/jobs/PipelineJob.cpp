#include "codegen/jobs/PipelineJob.h"

#include "model/core/Refusal.h"

namespace irloom {

std::string optNoneNote(std::size_t count) {
    return sentence("Most passes skip the {0} marked optnone, as clang marks all at -O0.", counted(count, "function"));
}

std::string layoutNote(const std::string& assumed) {
    return sentence("The module states no data layout. The passes assumed \"{0}\", and the result states it.", assumed);
}

} // namespace irloom

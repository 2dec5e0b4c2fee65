#include "app/cli/AnalyzeCommand.h"

#include "app/cli/Report.h"

namespace irloom {

int execute(const AnalyzeCommand&, WorkerPool&) {
    return status::usage;
}

} // namespace irloom

#include "codegen/jobs/AnalyzeJob.h"
#include "codegen/jobs/AssemblyJob.h"
#include "codegen/jobs/CheckJob.h"
#include "codegen/jobs/ExamineJob.h"
#include "codegen/jobs/ExportJob.h"
#include "codegen/jobs/FixJob.h"
#include "codegen/jobs/PipelineJob.h"
#include "codegen/jobs/ProveJob.h"
#include "codegen/jobs/RefineJob.h"
#include "codegen/jobs/RunJob.h"
#include "codegen/jobs/StepJob.h"
#include "codegen/jobs/TrialJob.h"
#include "codegen/worker/channel/Serve.h"
#include "codegen/worker/jit/Jit.h"

/// irloom starts this as `irloom-worker SOCKET now|ahead`.
int main(int argc, char** argv) {
    using namespace irloom;
    int socket = -1;
    if (argc != 3 || llvm::StringRef(argv[1]).getAsInteger(10, socket)) {
        llvm::errs() << "irloom-worker is started by irloom, not by hand.\n";
        return 2;
    }
    Channel channel(socket);
    becomeWorker(channel);
    if (llvm::StringRef(argv[2]) == "ahead")
        Jit::warmUp();
    serve<AnalyzeJob, AssemblyJob, CheckJob, ExamineJob, ExportJob, FixJob, PipelineJob, ProveJob, RefineJob, RunJob,
          StepJob, TrialJob>(channel);
}

#include "codegen/analysis/AnalyzeJob.h"
#include "codegen/files/CheckJob.h"
#include "codegen/files/ExportJob.h"
#include "codegen/files/FixJob.h"
#include "codegen/files/TrialJob.h"
#include "codegen/grade/ExamineJob.h"
#include "codegen/jit/Jit.h"
#include "codegen/native/AssemblyJob.h"
#include "codegen/passes/PipelineJob.h"
#include "codegen/run/RunJob.h"
#include "codegen/step/session/StepJob.h"
#include "codegen/worker/Serve.h"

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
    serve<AnalyzeJob, AssemblyJob, CheckJob, ExamineJob, ExportJob, FixJob, PipelineJob, RunJob, StepJob, TrialJob>(
        channel);
}

#include "codegen/jobs/AnalyzeJob.h"
#include "codegen/jobs/AssemblyJob.h"
#include "codegen/jobs/CheckJob.h"
#include "codegen/jobs/DiffJob.h"
#include "codegen/jobs/ExamineJob.h"
#include "codegen/jobs/ExportJob.h"
#include "codegen/jobs/ExtractJob.h"
#include "codegen/jobs/FixJob.h"
#include "codegen/jobs/PipelineJob.h"
#include "codegen/jobs/ProveJob.h"
#include "codegen/jobs/RefineJob.h"
#include "codegen/jobs/RunJob.h"
#include "codegen/jobs/StepJob.h"
#include "codegen/jobs/TrialJob.h"
#include "codegen/worker/channel/Serve.h"
#include "codegen/worker/jit/Jit.h"
#include "codegen/worker/prove/Prover.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace {

/// Setting Z3 up takes longer than proving a peephole.
void warmUpProver() {
    constexpr const char* pair = R"(
define i8 @src(i8 %x) {
  ret i8 %x
}
define i8 @tgt(i8 %x) {
  %r = and i8 %x, 127
  ret i8 %r
})";
    llvm::LLVMContext context;
    llvm::SMDiagnostic unused;
    const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(pair, unused, context);
    irloom::prove::decide({*module->getFunction("src"), *module->getFunction("tgt"), std::chrono::seconds(1)});
}

} // namespace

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
    if (llvm::StringRef(argv[2]) == "ahead") {
        Jit::warmUp();
        warmUpProver();
    }
    serve<AnalyzeJob, AssemblyJob, CheckJob, DiffJob, ExamineJob, ExportJob, ExtractJob, FixJob, PipelineJob, ProveJob,
          RefineJob, RunJob, StepJob, TrialJob>(channel);
}

#include "codegen/jobs/AnalyzeJob.h"
#include "codegen/worker/analysis/Deduce.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "model/query/FindFunction.h"

namespace irloom {
namespace {

std::vector<Diagnostic> errorsOf(const Source& source) {
    std::vector<Diagnostic> problems = problemsOf(source);
    std::erase_if(problems, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    return problems;
}

Analysed analyse(const AnalyzeJob& job, const Source& source) {
    if (source.error)
        return {.errors = errorsOf(source)};
    auto function = findDefinition(source.snapshot->module(), job.function, "analyse");
    if (!function)
        return {.errors = {{.message = llvm::toString(function.takeError())}}};
    Analysed analysed = job.wantsReport ? Analysed{errorsOf(source), reportOn(**function)} : Analysed();
    analysed.deductions = deduce(**function, job.wanted, source.map);
    return analysed;
}

} // namespace

void perform(const AnalyzeJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    channel.reply<AnalyzeJob>(analyse(job, source));
}

} // namespace irloom

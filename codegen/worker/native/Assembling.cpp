#include "codegen/jobs/AssemblyJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/native/FunctionAssembly.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

namespace irloom {
namespace {

llvm::Expected<FunctionAssembly> assemble(const Source& source, const AssemblyJob& job) {
    if (source.error)
        return refuse("{0}", source.error->message);
    for (llvm::Function& function : source.snapshot->module())
        if (!function.isDeclaration() && nameOf(function) == job.function)
            return assembleFunction(*source.snapshot, source.map, function, job.options);
    return refuse("The module does not define {0}.", job.function);
}

} // namespace

void perform(const AssemblyJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    Assembled assembled;
    if (llvm::Error error = assemble(source, job).moveInto(assembled.assembly))
        assembled.refusal = llvm::toString(std::move(error));
    channel.reply<AssemblyJob>(assembled);
}

} // namespace irloom

#include "codegen/jobs/ExportJob.h"

#include <llvm/ADT/StringSwitch.h>

namespace irloom {

bool isNative(ModuleFormat format) {
    return format == ModuleFormat::Assembly || format == ModuleFormat::Object;
}

Limits limitsFor(const ExportJob& job) {
    return isNative(job.format) ? limitsForCompiling(job.source.size()) : limitsForReading(job.source.size());
}

std::string describeFailure(ModuleFormat format, const WorkerFailure& failure) {
    return isNative(format) ? notCompiled(failure) : unreadable(failure).message;
}

std::optional<ModuleFormat> moduleFormatOf(llvm::StringRef fileName) {
    return llvm::StringSwitch<std::optional<ModuleFormat>>(fileName)
        .Case("-", ModuleFormat::Text)
        .EndsWithLower(".ll", ModuleFormat::Text)
        .EndsWithLower(".bc", ModuleFormat::Bitcode)
        .EndsWithLower(".s", ModuleFormat::Assembly)
        .EndsWithLower(".o", ModuleFormat::Object)
        .EndsWithLower(".cpp", ModuleFormat::Builder)
        .Default(std::nullopt);
}

} // namespace irloom

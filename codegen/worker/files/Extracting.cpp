#include "codegen/jobs/ExtractJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "model/query/FindFunction.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>

namespace irloom {

void perform(const ExtractJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    const llvm::Function* kept =
        source.error ? nullptr
                     : llvm::expectedToOptional(findDefinition(source.snapshot->module(), job.function, "show"))
                           .value_or(nullptr);
    if (!kept)
        channel.reply<ExtractJob>({});
    llvm::Module& module = source.snapshot->module();
    for (llvm::Function& function : module) {
        if (&function != kept && !function.isDeclaration()) {
            function.deleteBody();
            function.setComdat(nullptr);
        }
    }
    for (llvm::GlobalVariable& variable : module.globals()) {
        if (variable.hasInitializer()) {
            variable.setInitializer(nullptr);
            variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
            variable.setComdat(nullptr);
        }
    }
    llvm::StripDebugInfo(module);
    std::string text;
    llvm::raw_string_ostream(text) << module;
    channel.reply<ExtractJob>(text);
}

} // namespace irloom

#include "codegen/run/PreparedCall.h"

#include "codegen/jit/HostTarget.h"
#include "codegen/jit/Reachable.h"
#include "model/core/Names.h"
#include "model/query/FindFunction.h"

#include <llvm/IR/DebugInfo.h>

namespace irloom {

template <class T>
T PreparedCall::orRefuse(llvm::Expected<T> result) const {
    if (!result)
        m_channel.reply<RunJob>({.message = llvm::toString(result.takeError())});
    return std::move(*result);
}

PreparedCall::PreparedCall(const RunJob& job, Channel& channel)
    : m_job(job), m_channel(channel), m_source(readSource(job.source)) {
    if (m_source.error)
        refuseForErrors();
    m_function = orRefuse(findDefinition(module(), job.function.value_or("main"), "run"));
    std::vector<std::string> words{job.programName};
    llvm::append_range(words, job.arguments);
    m_arguments = runsAsProgram() ? commandLineArguments(*m_function, words)
                                  : orRefuse(typedArguments(*m_function, job.arguments));

    Arguments roots = m_arguments;
    roots.push_back(m_function);
    keepOnly(module(), reachableFrom(module(), roots));
    llvm::StripDebugInfo(module());
    refuseForErrors();
}

RunEvent PreparedCall::startEvent() const {
    return {.kind = RunEvent::Kind::Compiling,
            .returnType = nameOf(*m_function->getReturnType()),
            .note = platformNote(module())};
}

void PreparedCall::refuseForErrors() const {
    std::vector<Diagnostic> errors = problemsOf(m_source);
    std::erase_if(errors, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
    if (!errors.empty())
        m_channel.reply<RunJob>({.location = errors[0].location, .message = errors[0].message, .problems = errors});
}

} // namespace irloom

#include "app/cli/CheckCommand.h"

#include "app/cli/Report.h"
#include "codegen/files/CheckJob.h"
#include "codegen/worker/WorkerPool.h"

namespace irloom {
namespace {

struct Verdict {
    std::vector<Diagnostic> problems;
    int status = status::fine;
};

Verdict check(const std::string& file, WorkerPool& pool) {
    auto input = readInput(file);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return {{failure->problem}, failure->status};
    const CheckJob job{std::get<std::string>(std::move(input))};
    Answer<CheckJob> answer = pool.await(job, {.limits = limitsForReading(job.source.size())});
    if (const WorkerFailure* failure = answer.failure())
        return {{unreadable(*failure)}, status::badInput};
    return {*answer.reply(), hasErrors(*answer.reply()) ? status::badInput : status::fine};
}

void print(const std::string& file, std::span<const Diagnostic> problems, bool asJson) {
    if (asJson) {
        printJsonLine([&](llvm::json::OStream& json) {
            json.attribute("file", jsonText(file));
            writeProblems(json, problems);
        });
        return;
    }
    for (const Diagnostic& problem : problems)
        printProblem(file, problem);
}

} // namespace

int execute(const CheckCommand& command, WorkerPool& pool) {
    int worst = status::fine;
    for (const std::string& file : command.files) {
        const Verdict verdict = check(file, pool);
        print(file, verdict.problems, command.json);
        worst = std::max(worst, verdict.status);
    }
    return worst;
}

} // namespace irloom

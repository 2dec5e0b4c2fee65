#include "app/cli/ProveCommand.h"

#include "app/cli/AwaitReading.h"
#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/jobs/ProveJob.h"

#include <iostream>

namespace irloom {

namespace {

void printProofsAsJson(const std::vector<Proof>& proofs) {
    llvm::json::Array all;
    for (const Proof& proof : proofs) {
        all.push_back(llvm::json::Object{
            {"function", jsonText(proof.target)},
            {"verdict", jsonText(nameOf(proof.verdict))},
            {"bound", proof.bound},
            {"arguments", proof.verdict == ProofVerdict::Refuted
                              ? llvm::json::Value(llvm::json::Array(llvm::map_range(proof.arguments, jsonText)))
                              : nullptr},
            {"message", jsonText(proof.message)}});
    }
    printJsonLine([&](llvm::json::OStream& json) { json.attribute("proofs", std::move(all)); });
}

} // namespace

int execute(const ProveCommand& command, WorkerPool& pool) {
    ProveJob job{
        .targetFunction = command.function,
        .budget = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(command.timeoutSeconds))};
    for (const bool isAfter : {false, true}) {
        if (isAfter && !command.after)
            break;
        const std::string& file = isAfter ? *command.after : command.file;
        auto input = readInput(file, command.clang);
        if (const auto* failure = std::get_if<InputFailure>(&input))
            return report(file, *failure);
        (isAfter ? job.after.emplace() : job.source) = std::get<std::string>(std::move(input));
    }
    Answer<ProveJob> answer =
        awaitJob(pool, job, {.limits = limitsForReading(job.source.size() + (job.after ? job.after->size() : 0))});
    Proofs proofs;
    if (const WorkerFailure* failure = answer.failure())
        proofs.proofs.push_back({.target = command.function.value_or(command.after ? *command.after : "@tgt"),
                                 .message = "The prover broke down: " + failure->describe() + "."});
    else
        proofs = std::move(*answer.reply());
    const std::string& culprit = proofs.errorsAreInAfter ? *command.after : command.file;
    relocateToSource(culprit, proofs.errorsAreInAfter ? *job.after : job.source, proofs.errors);
    for (const Diagnostic& error : proofs.errors)
        printProblem(culprit, error);
    if (!proofs.errors.empty())
        return status::badInput;
    if (command.json)
        printProofsAsJson(proofs.proofs);
    ProofVerdict worst = ProofVerdict::Proved;
    for (const Proof& proof : proofs.proofs) {
        worst = std::max(worst, proof.verdict);
        if (!command.json)
            std::cout << proof.target << ": " << nameOf(proof.verdict) << ". " << proof.message << '\n';
    }
    return worst == ProofVerdict::Proved    ? status::fine
           : worst == ProofVerdict::Refuted ? status::badInput
                                            : status::undecided;
}

} // namespace irloom

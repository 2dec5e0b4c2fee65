#include "codegen/client/Comparison.h"

#include "model/core/Refusal.h"

namespace irloom {

namespace {

using Kind = Comparison::Verdict::Kind;

/// So many steps are tried in order. More are halved first, which can miss a change that a later pass takes back.
constexpr std::size_t mostTriedInOrder = 16;
constexpr std::size_t mostOutputBytes = 1 << 20;
constexpr int longestQuotedOutput = 40;

std::string judgeOriginal(const RunResult& stepped, Kind kind) {
    const std::string licence = kind == Kind::Differs ? " So the passes were free to change it." : "";
    if (stepped.outcome == Outcome::UndefinedBehaviour)
        return sentence("The original has undefined behaviour at line {0}: {1}{2}", stepped.location.line,
                        llvm::StringRef(stepped.message).split("Undefined behaviour: ").second, licence);
    if (stepped.value && llvm::StringRef(*stepped.value).contains("poison"))
        return "The original returns poison." + licence;
    if (stepped.outcome != Outcome::Returned)
        return "Whether the original has undefined behaviour is not known: " + stepped.message;
    return "The stepper found no undefined behaviour in the original.";
}

} // namespace

bool Comparison::Behaviour::isLike(const Behaviour& other) const {
    const auto seen = [](const Behaviour& each) {
        return std::tuple(each.result.outcome, each.result.value, each.result.exitStatus, each.output,
                          wire::encode(each.result.changedArguments));
    };
    return seen(*this) == seen(other);
}

std::string Comparison::Behaviour::describe(const Behaviour& other) const {
    const bool hasReturned = result.outcome == Outcome::Returned && !result.calledExit();
    std::string clause = hasReturned ? "returns " + result.typedValue()
                                     : "does not return (" + llvm::StringRef(result.message).rtrim('.').str() + ")";
    for (const ChangedArgument& argument : result.changedArguments)
        clause += sentence(", leaves {0} as {1}", argument.name, argument.contents);
    if (output != other.output) {
        const auto common = std::ranges::mismatch(output, other.output).in1 - output.begin();
        const QByteArray line =
            output.mid(output.left(common).lastIndexOf('\n') + 1, longestQuotedOutput).split('\n').front();
        clause += sentence(" and prints \"{0}\"", line.toStdString());
    }
    return clause;
}

Comparison::Comparison(PipelineJob job, const PipelineResult& result, Expectation call, WorkerPool& pool)
    : m_job(std::move(job)), m_result(result), m_call(std::move(call)), m_runner(pool), m_replayer(pool) {
    connect(&m_runner, &Runner::printed, this, [this](const QByteArray& bytes, Stream stream) {
        if (stream == Stream::Output)
            m_output += bytes;
    });
    run(m_job.source, Engine::Jit, [this](const Behaviour& original) {
        m_original = original;
        if (original.result.outcome == Outcome::Refused)
            Q_EMIT concluded({.text = original.result.message});
        else if (original.result.outcome == Outcome::Timeout)
            Q_EMIT concluded({.text = "The original gives no result to compare with. " + original.result.message});
        else
            runOptimised();
    });
}

void Comparison::run(const std::string& source, Engine engine, const Continuation& then) {
    m_output.clear();
    // Queued, since a runner is not to be started again from its own signal.
    connect(
        &m_runner, &Runner::finished, this, [this, then](const RunResult& result) { then({result, m_output}); },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    m_runner.start({.source = source,
                    .function = m_call.function,
                    .arguments = m_call.arguments,
                    .timeout = std::chrono::seconds(5),
                    .engine = engine},
                   {.limits = {.outputBytes = mostOutputBytes}, .input = m_call.reads});
}

void Comparison::runOptimised() {
    run(m_result.text, Engine::Jit, [this](const Behaviour& optimised) {
        if (optimised.isLike(m_original))
            conclude({Kind::Same, {}, sentence("It {0} before and after.", optimised.describe(m_original))});
        else if (optimised.result.outcome == Outcome::Refused)
            Q_EMIT concluded({.text = "The call cannot be made after the passes. " + optimised.result.message});
        else
            confirmOriginal(optimised);
    });
}

void Comparison::confirmOriginal(const Behaviour& optimised) {
    run(m_job.source, Engine::Jit, [this, optimised](const Behaviour& again) {
        if (again.isLike(m_original) && !m_result.timeline.steps.empty())
            search(0, m_result.timeline.steps.size(), optimised);
        else
            conclude({.text = "The original does something else each time it runs, so no pass can be blamed."});
    });
}

/// The call is as it was after `same` steps, and is not after `different` steps.
void Comparison::search(std::size_t same, std::size_t different, const Behaviour& atDifferent) {
    const std::vector<PassStep>& steps = m_result.timeline.steps;
    if (different == same + 1)
        return conclude({Kind::Differs, same,
                         sentence("It {0} until {1} (step {2}). After that it {3}.", m_original.describe(atDifferent),
                                  steps[same].pass, different, atDifferent.describe(m_original))});
    const std::size_t tried = different - same <= mostTriedInOrder ? same + 1 : std::midpoint(same, different);
    m_job.stopAfter = steps[tried - 1].passesRun;
    m_replayer.start(m_job, [=, this](const PipelineResult& replayed) {
        if (!replayed)
            return conclude({Kind::Differs, {}, "The results differ, and the search failed. " + replayed.message});
        run(replayed.text, Engine::Jit, [=, this](const Behaviour& behaviour) {
            // In mid-pipeline a coroutine may be half lowered, and then cannot run.
            if (behaviour.isLike(m_original) || behaviour.result.outcome == Outcome::Refused)
                search(tried, different, atDifferent);
            else
                search(same, tried, behaviour);
        });
    });
}

void Comparison::conclude(Verdict verdict) {
    run(m_job.source, Engine::Step, [this, verdict = std::move(verdict)](const Behaviour& stepped) {
        Q_EMIT concluded(
            {verdict.kind, verdict.step, verdict.text + " " + judgeOriginal(stepped.result, verdict.kind)});
    });
}

} // namespace irloom

#include "codegen/client/WorkerTrialReader.h"

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/TrialJob.h"

namespace irloom {
namespace {

struct WorkerTrial : TrialReader::Trial {
    JobHandle handle;
};

TrialResult resultOf(Answer<TrialJob> answer, std::string bytes) {
    Survived* reply = answer.reply();
    if (!reply)
        return {.text = std::move(bytes), .fatal = unreadable(*answer.failure())};
    const bool wasBitcode = reply->disassembly.has_value();
    return {std::move(reply->disassembly).value_or(std::move(bytes)), wasBitcode, std::move(reply->unreadable),
            std::move(reply->upgradedText), std::move(reply->upgradeWarnings)};
}

} // namespace

std::unique_ptr<TrialReader::Trial> WorkerTrialReader::tryReading(std::string bytes,
                                                                  std::function<void(TrialResult)> done) {
    return tryReading(std::move(bytes), std::move(done), [](const TrialProgress&, const std::string&) {});
}

std::unique_ptr<TrialReader::Trial>
WorkerTrialReader::tryReading(std::string bytes, std::function<void(TrialResult)> done,
                              const std::function<void(const TrialProgress&, const std::string&)>& progressed) {
    JobOptions options{.limits = limitsForReading(bytes.size())};
    // The editor does the same work on a stack that already holds the event loop, so the trial gets less.
    options.limits.stackBytes /= 2;
    const auto job = std::make_shared<TrialJob>(TrialJob{std::move(bytes)});
    const auto answered = [job, done = std::move(done)](Answer<TrialJob> answer) {
        done(resultOf(std::move(answer), std::move(job->source)));
    };
    auto trial = std::make_unique<WorkerTrial>();
    trial->handle = m_pool.start(*job, options,
                                 {.answered = answered, .reported = [job, progressed](const TrialProgress& progress) {
                                      progressed(progress, job->source);
                                  }});
    return trial;
}

} // namespace irloom

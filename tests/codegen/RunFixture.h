#pragma once

#include "codegen/client/Runner.h"

#include <QTest>

#include <gmock/gmock.h>

namespace irloom {

inline bool eventually(const std::function<bool()>& holds) {
    return QTest::qWaitFor(holds, 60'000);
}

/// Runs jobs in real workers, and keeps what they print.
class RunFixture : public testing::Test {
protected:
    RunFixture() {
        QObject::connect(&runner, &Runner::printed, [this](const QByteArray& bytes, Stream stream) {
            (stream == Stream::Output ? output : errors) += bytes.toStdString();
        });
        QObject::connect(&runner, &Runner::finished, [this](const RunResult& result) { last = result; });
    }

    RunResult finished() {
        EXPECT_TRUE(eventually([this] { return !runner.isRunning(); }));
        return last;
    }

    RunResult run(const RunJob& job, const JobOptions& options = {}) {
        runner.start(job, options);
        return finished();
    }

    /// Calls `@f`.
    RunResult call(const std::string& source, const std::vector<std::string>& arguments = {}) {
        return run({source, "f", arguments});
    }

    WorkerPool pool;
    Runner runner{pool};
    std::string output;
    std::string errors;
    RunResult last;
};

} // namespace irloom

#include "codegen/client/grading/Batch.h"

#include "codegen/client/grading/GradedFile.h"
#include "model/document/Background.h"

#include <QThread>

namespace irloom {

Batch::Batch(std::shared_ptr<const Rubric> rubric, QStringList files, WorkerPool& pool)
    : m_rubric(std::move(rubric)), m_files(std::move(files)) {
    for (int count = QThread::idealThreadCount(); count > 0; --count) {
        Lane& lane = m_lanes.emplace_back(pool);
        connect(&lane.grader, &Grader::finished, this, [this, &lane] { finish(lane, lane.grader.checks()); });
        connect(&lane.tester, &Tester::finished, this,
                [this, &lane](const std::vector<Check>& checks) { finish(lane, checks); });
        feed(lane);
    }
}

void Batch::feed(Lane& lane) {
    if (m_started == m_files.size())
        return;
    struct Read {
        std::variant<std::string, UnreadFile> source;
        TestCase test;
    };
    const auto read = std::make_shared<Read>();
    lane.index = m_started;
    const auto readFiles = [read, path = m_files[m_started++], tests = m_rubric->testsFolder] {
        read->source = readIr(path);
        if (tests)
            read->test = TestCase::read(path, *tests);
    };
    inBackground(*this, readFiles, [this, &lane, read] {
        if (const auto* unread = std::get_if<UnreadFile>(&read->source))
            return finish(lane, uncheckedFor(unread->reason, *m_rubric), unread->isUnopened);
        auto& source = std::get<std::string>(read->source);
        if (!m_rubric->testsFolder)
            return lane.grader.start(m_rubric->goals, std::move(source), m_rubric->harness, m_rubric->linking);
        lane.input = read->test.input;
        lane.tester.start(std::move(source), std::move(read->test), m_rubric->linking);
    });
}

void Batch::finish(Lane& lane, std::vector<Check> checks, bool isUnopened) {
    Q_EMIT graded(lane.index, {std::move(checks), std::exchange(lane.input, {}), isUnopened});
    feed(lane);
}

} // namespace irloom

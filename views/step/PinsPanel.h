#pragma once

#include "codegen/run/Runner.h"
#include "model/query/Expectation.h"
#include "views/editor/Editor.h"

#include <QListWidget>

namespace irloom {

/// The pinned runs. After each edit they run again in the stepper, one by one, in the background.
class PinsPanel : public QListWidget {
    Q_OBJECT

public:
    PinsPanel(Editor& editor, WorkerPool& pool, QWidget* parent = nullptr);

    /// Replaces an earlier pin of the same call.
    void pin(const Expectation& expectation);

Q_SIGNALS:
    void stepRequested(const irloom::RunJob& job);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void restart();
    void runNext();
    void showResult(const RunResult& result);
    void unpinCurrent();
    /// The document's directives, without the pins of a call.
    std::vector<std::string> directivesWithout(const std::string& call) const;

    Editor& m_editor;
    Runner m_runner;
    std::vector<Expectation> m_pins;
    std::size_t m_next = 0;
};

} // namespace irloom

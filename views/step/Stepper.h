#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/StepJob.h"
#include "views/editor/Editor.h"

#include <deque>
#include <set>

namespace irloom {

/// A document's stepping session, which lives in a worker until the code changes. All ids here are the document's.
class Stepper : public QObject {
    Q_OBJECT

public:
    using Move = StepCommand::Move;
    enum class Start : std::uint8_t { AtBeginning, AtEnd };

    Stepper(Editor& editor, WorkerPool& pool);

    void start(const RunJob& job, const std::string& input, Start where);
    void stop(const QString& reason = {});
    bool isActive() const { return m_isActive; }
    /// Whether a command is still to be answered.
    bool isBusy() const { return !m_commands.empty(); }
    /// None until the run has been recorded.
    const std::optional<StepView>& view() const { return m_view; }
    /// Why there is no session, if that is news.
    const QString& news() const { return m_news; }

    void move(Move how, bool isBackwards = false);
    void goTo(std::uint64_t moment);
    void runTo(InstructionId instruction, bool isBackwards);
    void showFrame(unsigned frame);
    unsigned frame() const { return m_frame; }
    void setRadix(Radix radix);
    /// The instruction of the frame on show.
    InstructionId current() const;

    void toggleBreakpoint(InstructionId instruction);
    const std::set<InstructionId>& breakpoints() const { return m_breakpoints; }

Q_SIGNALS:
    void changed();

private:
    void enqueue(StepCommand command);
    void sendNext();
    void receive(StepView view);
    template <class T>
    Id<T> fromWorker(Id<T> id) const;

    Editor& m_editor;
    WorkerPool& m_pool;
    JobHandle m_job;
    bool m_isActive = false;
    /// The ids that the worker gives the same module.
    IdTable m_workerIds;
    /// The first has been sent.
    std::deque<StepCommand> m_commands;
    std::optional<StepView> m_view;
    std::set<InstructionId> m_breakpoints;
    unsigned m_frame = 0;
    Radix m_radix = Radix::Signed;
    QString m_news;
};

} // namespace irloom

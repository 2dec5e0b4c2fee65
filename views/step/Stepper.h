#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/StepJob.h"
#include "views/editor/Editor.h"

#include <deque>
#include <set>

namespace irloom {

/// A document's stepping session, which lives in a worker until the code changes.
class Stepper : public QObject {
    Q_OBJECT

public:
    using Move = StepCommand::Move;
    enum class Start : std::uint8_t { AtBeginning, AtEnd };

    Stepper(Editor& editor, WorkerPool& pool);

    void start(const RunJob& job, const std::string& input, Start where);
    void stop(const QString& reason = {});
    bool isActive() const { return m_session.isCurrent(); }
    /// Whether a command is still to be answered.
    bool isBusy() const { return !m_commands.empty(); }
    /// None until the run has been recorded.
    const std::optional<StepView>& view() const { return m_view; }
    /// What a position in the view stands for.
    template <class AnyId>
    AnyId idAt(TextPosition position) const {
        return m_positions.idAt(position).as<AnyId>();
    }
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
    std::vector<TextPosition> positionsOf(const std::set<InstructionId>& instructions) const;
    void sendNext();
    void receive(StepView view);

    Editor& m_editor;
    WorkerPool& m_pool;
    Subscription m_session;
    /// Of the text that the session began with.
    Positions m_positions;
    /// The first has been sent.
    std::deque<StepCommand> m_commands;
    std::optional<StepView> m_view;
    std::set<InstructionId> m_breakpoints;
    unsigned m_frame = 0;
    Radix m_radix = Radix::Signed;
    QString m_news;
};

} // namespace irloom

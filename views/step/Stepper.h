#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/StepJob.h"
#include "views/editor/Editor.h"
#include "views/program/RunNotes.h"

#include <deque>

namespace irloom {

/// A document's stepping session, which lives in a worker until the code changes.
class Stepper : public QObject {
    Q_OBJECT

public:
    using Move = StepCommand::Move;
    /// Any other value is that moment.
    enum class Start : std::uint64_t { AtBeginning = 0, AtEnd = UINT64_MAX };

    /// An instruction of the document, which has no `home`, or of a linked file or of the library.
    struct Line {
        std::optional<std::string> home;
        InstructionId id;

        friend bool operator==(const Line&, const Line&) = default;
    };

    Stepper(Editor& editor, const LinkedFiles& links, WorkerPool& pool);

    /// It gives the job the document's text and the linked files, which must be ready.
    void start(RunJob job, const std::string& input, Start where);
    void stop(const QString& reason = {});
    bool isActive() const { return m_session.isCurrent(); }
    /// Whether it is active, or has a refusal to show.
    bool isOpen() const { return isActive() || m_isRefused; }
    /// Whether a command is still to be answered.
    bool isBusy() const { return !m_commands.empty(); }
    /// None until the run has been recorded.
    const std::optional<StepView>& view() const { return m_view; }
    /// What a position in the view stands for, in the graph of the frame on show.
    template <class AnyId>
    AnyId idAt(TextPosition position) const {
        return valueAt(position).as<AnyId>();
    }
    /// Why there is no session, if that is news.
    const QString& news() const { return m_news; }
    bool lacksSymbol() const { return m_lacksSymbol; }
    /// On how the run ends, or why it was refused.
    const std::vector<RunNote>& notes() const { return m_notes; }

    /// Where the function of the frame on show is, unless that is in the document.
    const std::optional<std::string>& home() const { return m_home; }
    /// That function's graph.
    const FunctionListing& graph() const { return m_graph; }
    /// Whether that graph is to stand in place of the document's: until the user turns to the document.
    bool showsGraph() const { return m_showsGraph; }
    void selectInGraph(InstructionId instruction);
    /// In the graph that is on show. It has no id if no line is selected.
    Line selectedLine() const;

    void move(Move how, bool isBackwards = false);
    void goTo(std::uint64_t moment);
    void runTo(const Line& line, bool isBackwards);
    void showFrame(unsigned frame);
    unsigned frame() const { return m_frame; }
    void setRadix(Radix radix);
    void setEntersLibrary(bool entersLibrary);
    void setMovesByLine(bool movesByLine) { m_movesByLine = movesByLine; }
    /// The instruction of the frame on show.
    InstructionId current() const;

    void toggleBreakpoint(const Line& line);
    const std::vector<Line>& breakpoints() const { return m_breakpoints; }

Q_SIGNALS:
    void changed();

private:
    void enqueue(StepCommand command);
    std::vector<TextPosition> positionsOf(const std::vector<Line>& lines) const;
    std::optional<std::string> homeAt(TextPosition position) const;
    ValueId valueAt(TextPosition position) const;
    std::vector<RunNote> notesFor(const RunResult& result) const;
    void clear();
    void refuse(const RunResult& result);
    void sendNext();
    void receive(StepView view);

    Editor& m_editor;
    const LinkedFiles& m_links;
    WorkerPool& m_pool;
    Subscription m_session;
    RunJob m_job;
    ProgramLines m_lines;
    /// Of the text that the session began with.
    Positions m_positions;
    /// The first has been sent.
    std::deque<StepCommand> m_commands;
    std::optional<StepView> m_view;
    std::optional<std::string> m_home;
    FunctionListing m_graph;
    bool m_showsGraph = false;
    InstructionId m_selectedInGraph;
    std::vector<Line> m_breakpoints;
    unsigned m_frame = 0;
    Radix m_radix = Radix::Signed;
    bool m_entersLibrary = false;
    bool m_movesByLine = false;
    bool m_isRefused = false;
    QString m_news;
    bool m_lacksSymbol = false;
    std::vector<RunNote> m_notes;
};

} // namespace irloom

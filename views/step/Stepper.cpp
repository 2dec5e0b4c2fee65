#include "views/step/Stepper.h"

namespace irloom {

namespace {

constexpr std::size_t mostWaitingCommands = 64;
/// No unit has this name.
constexpr const char* libraryName = "";

} // namespace

Stepper::Stepper(Editor& editor, const LinkedFiles& links, WorkerPool& pool)
    : m_editor(editor), m_links(links), m_pool(pool),
      m_session(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode,
                                     .outdated = [this] { stop(tr("The code has changed, which ends the run.")); }}) {
    connect(&links, &LinkedFiles::outdated, this, [this] {
        std::erase_if(m_breakpoints, [](const Line& line) { return line.home.has_value(); });
        stop(isActive() ? tr("What is linked has changed, which ends the run.") : QString());
    });
    connect(&editor.document(), &Document::changed, this, [this] {
        if (m_isRefused)
            stop();
    });
    const auto turnToDocument = [this] {
        if (std::exchange(m_showsGraph, false))
            Q_EMIT changed();
    };
    connect(&editor.selection(), &Selection::changed, this, turnToDocument);
    connect(&editor.selection(), &Selection::revealed, this, turnToDocument);
}

void Stepper::start(RunJob job, const std::string& input, Start where) {
    if (m_links.obstacle())
        return refuse({.message = m_links.obstacle()->section('\n', 0, 1).toStdString()});
    clear();
    m_session.begin();
    m_job = std::move(job);
    m_job.engine = Engine::Step;
    m_job.source = m_editor.document().text();
    m_job.linking = m_links.linking();
    m_lines = ProgramLines(m_job.source, m_job.linking);
    m_positions = Positions(m_editor.snapshot().module(), m_editor.document().sourceMap());
    const auto ended = [this](Answer<StepJob> answer) {
        const RunResult result =
            answer.reply() ? *answer.reply()
                           : RunResult{.message = "The stepper broke down: " + answer.failure()->describe() + "."};
        QMetaObject::invokeMethod(this, [this, result] { refuse(result); }, Qt::QueuedConnection);
    };
    m_session.hold(m_pool.start(
        StepJob{m_job}, {.limits = limitsForReading(m_job.source.size() + m_job.linking.size()), .input = input},
        {.answered = ended, .reported = std::bind_front(&Stepper::receive, this)}));
    goTo(llvm::to_underlying(where));
    Q_EMIT changed();
}

void Stepper::stop(const QString& reason) {
    clear();
    m_news = reason;
    Q_EMIT changed();
}

void Stepper::clear() {
    m_session.end();
    m_positions = {};
    m_commands.clear();
    m_view.reset();
    m_home.reset();
    m_showsGraph = m_lacksSymbol = m_isRefused = false;
    m_notes.clear();
    // The library's ids last for one run.
    std::erase_if(m_breakpoints, [](const Line& line) { return line.home == libraryName; });
    m_news.clear();
}

void Stepper::refuse(const RunResult& result) {
    std::vector<RunNote> notes = isActive() ? notesFor(result) : std::vector<RunNote>();
    clear();
    m_news = QString::fromStdString(result.message);
    m_isRefused = true;
    m_notes = std::move(notes);
    m_lacksSymbol = result.lacksSymbol;
    Q_EMIT changed();
}

void Stepper::move(Move how, bool isBackwards) {
    enqueue({.move = how, .isBackwards = isBackwards, .breakpoints = positionsOf(m_breakpoints)});
}

void Stepper::goTo(std::uint64_t moment) {
    // While the slider is dragged, only its latest place counts.
    if (m_commands.size() > 1 && m_commands.back().move == Move::ToMoment)
        m_commands.pop_back();
    enqueue({.move = Move::ToMoment, .moment = moment});
}

void Stepper::runTo(const Line& line, bool isBackwards) {
    enqueue({.move = Move::ToBreakpoint, .isBackwards = isBackwards, .breakpoints = positionsOf({line})});
}

void Stepper::showFrame(unsigned frame) {
    enqueue({.frame = frame});
}

void Stepper::setRadix(Radix radix) {
    m_radix = radix;
    showFrame(m_frame);
}

void Stepper::setEntersLibrary(bool entersLibrary) {
    m_entersLibrary = entersLibrary;
    showFrame(0);
}

void Stepper::selectInGraph(InstructionId instruction) {
    m_selectedInGraph = instruction;
    Q_EMIT changed();
}

Stepper::Line Stepper::selectedLine() const {
    if (m_showsGraph)
        return {m_home, m_selectedInGraph};
    const auto line = m_editor.selection().current().as<InstructionId>();
    return {.id = m_editor.snapshot().find(line) ? line : InstructionId()};
}

InstructionId Stepper::current() const {
    return m_view && m_frame < m_view->frames.size() ? idAt<InstructionId>(m_view->frames[m_frame].instruction)
                                                     : InstructionId();
}

void Stepper::toggleBreakpoint(const Line& line) {
    if (std::erase(m_breakpoints, line) == 0)
        m_breakpoints.push_back(line);
    Q_EMIT changed();
}

void Stepper::enqueue(StepCommand command) {
    if (!isActive() || m_commands.size() >= mostWaitingCommands)
        return;
    command.radix = m_radix;
    command.entersLibrary = m_entersLibrary;
    command.movesByLine = m_movesByLine;
    m_commands.push_back(std::move(command));
    if (m_commands.size() == 1)
        sendNext();
}

void Stepper::sendNext() {
    m_session.job().send(wire::encode(m_commands.front()));
}

std::vector<TextPosition> Stepper::positionsOf(const std::vector<Line>& lines) const {
    std::vector<TextPosition> positions;
    for (const Line& line : lines) {
        if (const TextPosition position = m_positions.of(line.id); !line.home && position.location)
            positions.push_back(position);
        if (line.home == libraryName)
            positions.push_back({libraryHome, line.id.number()});
        for (const auto [index, unit] : llvm::enumerate(m_job.linking.units)) {
            if (line.home == unit.name)
                positions.push_back({homeOf(m_lines, index + 1), line.id.number()});
        }
    }
    return positions;
}

std::optional<std::string> Stepper::homeAt(TextPosition position) const {
    if (position.location == libraryHome)
        return libraryName;
    const std::size_t unit = m_lines.split(position.location).unit;
    return unit == 0 ? std::nullopt : std::optional(m_job.linking.nameOf(unit));
}

ValueId Stepper::valueAt(TextPosition position) const {
    if (homeAt(position) != m_home)
        return {};
    return m_home ? ValueId(position.rank) : m_positions.idAt(position);
}

std::vector<RunNote> Stepper::notesFor(const RunResult& result) const {
    return notesOn(result, m_job, m_editor, m_links, [this](Location location) {
        return location && m_session.isOfThisText()
                   ? subjectAt(location, m_editor.snapshot(), m_editor.document().sourceMap())
                   : m_positions.beginningAt(location);
    });
}

void Stepper::receive(StepView view) {
    if (!m_view)
        m_notes = notesFor(view.ending);
    if (view.graph)
        m_graph = *std::exchange(view.graph, std::nullopt);
    m_frame = std::min<unsigned>(m_commands.front().frame, std::max<std::size_t>(view.frames.size(), 1) - 1);
    m_home = view.frames.empty() ? std::nullopt : homeAt(view.frames[m_frame].instruction);
    m_view = std::move(view);
    m_commands.pop_front();
    if (!m_commands.empty())
        sendNext();
    m_showsGraph = m_home.has_value();
    if (m_home)
        m_selectedInGraph = current();
    else
        m_editor.selection().reveal(current());
    Q_EMIT changed();
}

} // namespace irloom

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/run/LibraryCode.h"
#include "codegen/worker/run/StepPlaces.h"
#include "codegen/worker/step/session/LoopHistory.h"
#include "codegen/worker/step/session/Picturing.h"
#include "codegen/worker/step/session/Recording.h"
#include "codegen/worker/step/session/Values.h"
#include "codegen/worker/step/session/Variables.h"
#include "model/core/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {

using namespace step;

namespace {

constexpr std::size_t mostFrames = 200;
constexpr std::size_t mostShownOutput = 100'000;
constexpr std::uint64_t mostShownCells = 64;

std::unique_ptr<Recording> recordOrReply(const PreparedCall& call, const RunJob& job, Channel& channel,
                                         Timeline::Checkpoints checkpoints,
                                         const std::function<void(llvm::StringRef, int)>& sink) {
    // The stepper keeps its own time, and tells how far it got. This limit only guards against a step that is very
    // slow.
    const bool isTimed = job.timeout != noTimeLimit &&
                         (job.mostSteps ? checkpoints == Timeline::Checkpoints::StartOnly : job.clock == Clock::Wall);
    channel.setTimeLimit(isTimed ? job.timeout + std::chrono::seconds(job.mostSteps ? 0 : 3) : noTimeLimit);
    try {
        auto recording = std::make_unique<Recording>(call, job, checkpoints, sink);
        channel.setTimeLimit(noTimeLimit);
        return recording;
    } catch (const Stop& stop) {
        channel.reply<RunJob>({.outcome = stop.outcome, .message = stop.message});
    }
}

bool holdsUndefined(const llvm::Value* constant) {
    const auto* aggregate = llvm::dyn_cast<llvm::ConstantAggregate>(constant);
    return llvm::isa<llvm::UndefValue>(constant) ||
           (aggregate && llvm::any_of(aggregate->operand_values(), holdsUndefined));
}

/// What clang makes to construct a file's globals, other than the user's: so stepping C++ can begin in `main`.
bool isStartupGlue(const llvm::Function& function) {
    const llvm::GlobalValue* streams = function.getParent()->getNamedValue("_ZNSt8ios_base4InitC1Ev");
    const auto isInIt = [&](const llvm::User* user) { return enclosingFunction(*user) == &function; };
    return function.getName().starts_with("_GLOBAL__sub_I_") ||
           (function.getName().starts_with("__cxx_global_var_init") && streams &&
            llvm::any_of(streams->users(), isInIt));
}

class Session {
public:
    Session(const PreparedCall& call, Positions positions, const DebugFacts& facts, Recording& recording)
        : m_module(call.module()), m_entry(call.function()), m_places(call.units(), std::move(positions)),
          m_facts(facts), m_recording(recording), m_timeline(recording.timeline()),
          m_state(recording.machine().state()) {
        for (const llvm::Function& function : m_module) {
            if ((isLibraryCode(function) || isStartupGlue(function)) && &function != &call.function())
                m_library.insert(&function);
        }
    }

    StepView obey(const StepCommand& command) {
        m_entersLibrary = command.entersLibrary;
        move(command);
        StepView view{.now = m_state.now,
                      .end = m_timeline.end(),
                      .ending = m_recording.ending(),
                      .endingOrigin = m_recording.endingOrigin()};
        view.output = llvm::StringRef(m_recording.outputSoFar()).take_back(mostShownOutput);
        const std::vector<std::size_t> depths = shownDepths();
        std::vector<PicturedCall> calls;
        for (const std::size_t depth : depths) {
            view.frames.push_back({callText(depth, command.radix), positionOf(&instructionAt(depth))});
            calls.push_back({depth, &instructionAt(depth)});
        }
        view.memory = pictureMemory(m_recording.machine(), calls, m_facts, command.radix);
        if (!depths.empty())
            showFrame(depths[std::min<std::size_t>(command.frame, depths.size() - 1)], command.radix, view);
        return view;
    }

private:
    TextPosition positionOf(const llvm::Value* value) const { return m_places.positionOf(value); }

    bool isShown(const Frame& frame) const { return m_entersLibrary || !m_library.contains(frame.code->function); }

    /// From the innermost call.
    std::vector<std::size_t> shownDepths() const {
        std::vector<std::size_t> depths;
        for (std::size_t depth = m_state.frames.size(); depth-- > 0 && depths.size() < mostFrames;) {
            if (isShown(m_state.frames[depth]))
                depths.push_back(depth);
        }
        return depths;
    }

    bool canRestAt(const State& state) const {
        return state.frames.empty() || !state.next ||
               (isShown(state.frames.back()) && positionOf(&state.next->instruction()) != TextPosition());
    }

    void move(const StepCommand& command) {
        using enum StepCommand::Move;
        const auto canRest = [this](const State& state) { return canRestAt(state); };
        if (command.move == ToMoment)
            m_timeline.goTo(command.moment);
        if (command.movesByLine && (command.move == Into || command.move == Over) && isInSource())
            return moveByLine(command);
        if (command.move == Into) {
            m_timeline.goTo(command.isBackwards ? std::max<Moment>(m_state.now, 1) - 1 : m_state.now + 1);
            if (!canRest(m_state))
                seek(command, canRest);
        }
        if (command.move == Over || command.move == Out) {
            const std::vector<std::size_t> depths = shownDepths();
            const std::size_t deepest = (depths.empty() ? 1 : depths.front() + 1) - (command.move == Out ? 1 : 0);
            // Out of the outermost call is to the end, which needs no search.
            deepest == 0
                ? goToEnd(command)
                : seek(command, [&](const State& state) { return state.frames.size() <= deepest && canRest(state); });
        }
        if (command.move == ToBreakpoint) {
            const auto stops = opsAt(command.breakpoints);
            stops.empty() ? goToEnd(command)
                          : seek(command, [&](const State& state) { return stops.contains(state.next); });
            // To stop there, the user has asked to see it.
            if (stops.contains(m_state.next))
                m_library.erase(m_state.next->instruction().getFunction());
        }
        // The library may have constructors of its own.
        if (m_state.now == 0 && !canRest(m_state))
            m_timeline.forwardTo(canRest);
    }

    /// Which call is at which line of which file.
    using SourceLine = std::tuple<Moment, const llvm::DIFile*, unsigned>;

    std::optional<SourceLine> lineAt(const State& state) const {
        const llvm::DILocation* place = state.next && !state.frames.empty() && canRestAt(state)
                                            ? m_facts.placeOf(state.next->instruction())
                                            : nullptr;
        if (!place)
            return std::nullopt;
        return SourceLine(state.frames.back().enteredAt, place->getFile(), place->getLine());
    }

    bool isInSource() const {
        return m_state.frames.empty() ? m_facts.describes(m_entry)
                                      : m_facts.describes(*m_state.frames.back().code->function);
    }

    /// Either way it ends at the first instruction of a stay in a line.
    void moveByLine(const StepCommand& command) {
        const std::size_t deepest = command.move == StepCommand::Move::Over
                                        ? std::max<std::size_t>(m_state.frames.size(), 1)
                                        : std::numeric_limits<std::size_t>::max();
        std::optional<SourceLine> line = lineAt(m_state);
        const auto isElsewhere = [&](const State& state) {
            return state.frames.size() <= deepest && lineAt(state) && lineAt(state) != line;
        };
        seek(command, isElsewhere);
        line = lineAt(m_state);
        if (!command.isBackwards || !line)
            return;
        m_timeline.backTo(isElsewhere);
        if (lineAt(m_state) != line)
            m_timeline.forwardTo([&](const State& state) { return lineAt(state) == line; });
    }

    void goToEnd(const StepCommand& command) { m_timeline.goTo(command.isBackwards ? 0 : m_timeline.end()); }
    void seek(const StepCommand& command, Timeline::Condition holds) {
        command.isBackwards ? m_timeline.backTo(holds) : m_timeline.forwardTo(holds);
    }

    /// A breakpoint on a phi stops below the phis.
    llvm::SmallPtrSet<const Op*, 8> opsAt(llvm::ArrayRef<TextPosition> breakpoints) const {
        llvm::SmallPtrSet<const Op*, 8> ops;
        for (const llvm::Function& function : m_module) {
            const step::Code* code = m_recording.machine().program().codeOf(&function);
            for (const Op& op : code ? llvm::ArrayRef(code->ops) : llvm::ArrayRef<Op>()) {
                const llvm::Instruction* each = &op.instruction();
                do {
                    if (llvm::is_contained(breakpoints, positionOf(each)))
                        ops.insert(&op);
                } while (llvm::isa_and_nonnull<llvm::PHINode>(each = each->getPrevNode()));
            }
        }
        return ops;
    }

    const llvm::Instruction& instructionAt(std::size_t depth) const {
        return (depth + 1 == m_state.frames.size() ? m_state.next : m_state.frames[depth + 1].call)->instruction();
    }

    llvm::ArrayRef<Cell> cellsOf(const llvm::Value& value, const Frame& frame) const {
        return llvm::ArrayRef(m_state.cells)
            .slice(frame.firstCell + frame.code->registers.lookup(&value), cellCount(*value.getType()));
    }

    bool isChoice(const llvm::Value& value, const Frame& frame) const {
        const auto* freeze = llvm::dyn_cast<llvm::FreezeInst>(&value);
        if (!freeze || llvm::isa<llvm::Constant>(freeze->getOperand(0)))
            return freeze && holdsUndefined(freeze->getOperand(0));
        return llvm::any_of(cellsOf(*freeze->getOperand(0), frame),
                            [](const Cell& cell) { return static_cast<bool>(cell.taint); });
    }

    ShownValue show(const llvm::Value& value, std::size_t depth, Radix radix) const {
        const Frame& frame = m_state.frames[depth];
        const std::uint64_t size = cellCount(*value.getType());
        if (size > mostShownCells || value.getType()->isScalableTy())
            return {positionOf(&value), "..."};
        const auto cells = cellsOf(value, frame);
        const auto* tainted = llvm::find_if(cells, [](const Cell& cell) { return static_cast<bool>(cell.taint); });
        return {positionOf(&value),
                textOf(*value.getType(), cells.data(), radix, m_recording.machine().memory()) +
                    (isChoice(value, frame) ? " (chosen)" : ""),
                tainted != cells.end(), tainted == cells.end() ? std::nullopt : tainted->taint.origin()};
    }

    std::string callText(std::size_t depth, Radix radix) const {
        const llvm::Function& function = *m_state.frames[depth].code->function;
        const auto arguments =
            llvm::map_range(function.args(), [&](const llvm::Argument& each) { return show(each, depth, radix).text; });
        return nameOf(function) + "(" + llvm::join(llvm::to_vector(arguments), ", ") + ")";
    }

    /// The values on show are those that dominate the instruction, since only they are sure to be current.
    void showFrame(std::size_t depth, Radix radix, StepView& view) {
        const llvm::Instruction& current = instructionAt(depth);
        view.graph = m_places.newGraphAround(current);
        const llvm::DominatorTree tree(const_cast<llvm::Function&>(*current.getFunction()));
        for (const llvm::Instruction& instruction : llvm::instructions(current.getFunction())) {
            if (!instruction.getType()->isVoidTy() && &instruction != &current &&
                tree.dominates(&instruction, &current))
                view.values.push_back(show(instruction, depth, radix));
        }
        if (const Edge* edge = m_state.frames[depth].lastEdge; edge && positionOf(edge->from) != TextPosition()) {
            view.lastEdge = {positionOf(edge->from), edge->successor};
            for (const llvm::PHINode& phi : current.getParent()->phis())
                view.chosenEntries.push_back(
                    {positionOf(&phi), static_cast<unsigned>(phi.getBasicBlockIndex(edge->from))});
        }
        if (m_facts.describes(*current.getFunction()))
            view.variables = showVariables(m_recording.machine(), m_state.frames[depth], current, m_facts, radix);
        showCounts(*m_state.frames[depth].code, view);
        if (const llvm::LoopInfo loops(tree); const llvm::Loop* loop = loops.getLoopFor(current.getParent()))
            view.loop = loopHistory(m_recording.machine(), m_timeline, depth, *loop, radix);
    }

    void showCounts(const step::Code& code, StepView& view) const {
        std::map<TextPosition, std::uint64_t> arrivals{
            {positionOf(&code.function->getEntryBlock()), m_state.counts[code.counter]}};
        for (const Detail& detail : code.details) {
            for (const Edge& edge : detail.edges) {
                view.counts.push_back({positionOf(edge.from), edge.successor, m_state.counts[edge.counter]});
                arrivals[positionOf(edge.target->instruction().getParent())] += m_state.counts[edge.counter];
            }
        }
        for (const auto& [block, count] : arrivals)
            view.counts.push_back({block, std::nullopt, count});
    }

    const llvm::Module& m_module;
    const llvm::Function& m_entry;
    StepPlaces m_places;
    const DebugFacts& m_facts;
    /// The functions to pass over.
    llvm::DenseSet<const llvm::Function*> m_library;
    bool m_entersLibrary = false;
    Recording& m_recording;
    Timeline& m_timeline;
    const State& m_state;
};

} // namespace

void perform(const StepJob& job, Channel& channel) {
    Positions positions;
    DebugFacts facts;
    const PreparedCall call(
        job.run, channel,
        {.beforeChanges = [&](const Source& source) { positions = Positions(source.snapshot->module(), source.map); },
         .beforeStripping = [&](llvm::Module& module) { facts.note(module); }});
    const auto recording = recordOrReply(call, job.run, channel, Timeline::Checkpoints::Throughout, {});
    Session session(call, std::move(positions), facts, *recording);
    while (true)
        channel.report(session.obey(wire::decode<StepCommand>(channel.receiveRequest().job).value_or(StepCommand())));
}

void runInStepper(const RunJob& job, Channel& channel) {
    const PreparedCall call(job, channel);
    channel.report(call.startEvent());
    channel.report(RunEvent{.kind = RunEvent::Kind::Running});
    const auto print = [](llvm::StringRef bytes, int descriptor) {
        std::fwrite(bytes.data(), 1, bytes.size(), descriptor == 1 ? stdout : stderr);
    };
    const auto recording = recordOrReply(call, job, channel, Timeline::Checkpoints::StartOnly, print);
    std::fflush(stdout);
    channel.reply<RunJob>(recording->ending());
}

} // namespace irloom

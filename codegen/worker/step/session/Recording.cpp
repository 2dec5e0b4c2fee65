#include "codegen/worker/step/session/Recording.h"

#include "codegen/linux/Limits.h"
#include "codegen/linux/Streams.h"
#include "codegen/worker/step/library/Streams.h"
#include "codegen/worker/step/ops/Decoder.h"
#include "codegen/worker/step/ops/Families.h"
#include "codegen/worker/step/session/Leaks.h"
#include "codegen/worker/step/session/OutputMatch.h"
#include "codegen/worker/step/session/Values.h"
#include "model/core/Names.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace irloom::step {

namespace {

std::vector<Cell> cellsOf(Program& program, const Arguments& arguments) {
    std::vector<Cell> cells;
    for (const llvm::Constant* argument : arguments) {
        const std::size_t first = cells.size();
        cells.resize(first + cellCount(*argument->getType()));
        program.evaluate(*argument, cells.data() + first);
    }
    return cells;
}

Machine& setUp(Machine& machine, const PreparedCall& call, const RunJob& job) {
    machine.state().resultIsStatus = call.runsAsProgram();
    constexpr std::uint64_t bytesPerStep = 64;
    if (job.mostSteps)
        machine.memory().limitEffort(*job.mostSteps * bytesPerStep);
    return machine;
}

/// The stepper counts the program's memory itself, and reserves several times as many addresses as it uses.
const llvm::Module& withRoomToRun(const llvm::Module& module) {
    host::liftLimit(host::Limit::Memory);
    return module;
}

bool isTimed(const RunJob& job) {
    return job.timeout != noTimeLimit && job.clock == Clock::Wall;
}

std::string readSomeInput(std::optional<std::chrono::steady_clock::time_point> deadline) {
    if (deadline) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - std::chrono::steady_clock::now());
        if (left.count() <= 0 || !host::awaitInput(left))
            throw Stop{Outcome::Timeout, "The run's time ran out while it was reading its input."};
    }
    std::string bytes(1 << 16, '\0');
    bytes.resize(host::readInput(bytes));
    return bytes;
}

std::string arrayLeftIn(const llvm::Constant& argument, Machine& machine) {
    const Memory& memory = machine.memory();
    const llvm::GlobalVariable* buffer = bufferOf(argument);
    const llvm::ArrayRef<Object> objects = memory.objects();
    const Object* object = std::ranges::find(objects, buffer, &Object::source);
    if (!buffer || object == objects.end())
        return "";
    return bufferText(*buffer, [&](llvm::Type& type, std::uint64_t offset) {
        std::vector<Cell> cells(cellCount(type));
        writeLane(cells.data(), memory.get(*object, object->base + offset, laneWidth(type), machine.state().now));
        return textOf(type, cells.data(), Radix::Signed, memory);
    });
}

/// The machine is about to run the instruction at which the taint arose.
std::string whyTainted(Machine& machine, Taint taint) {
    const llvm::Instruction& origin = machine.state().next->instruction();
    const std::string subject = describe(origin);
    if (llvm::any_of(origin.operand_values(), llvm::IsaPred<llvm::UndefValue>))
        return sentence("It starts at {0}, which has {1} as an operand.", subject,
                        taint.isPoison() ? "poison" : "undef");
    if (!taint.isPoison())
        return sentence("It starts at {0}, which reads memory that nothing has written.", subject);
    if (const auto* read = llvm::dyn_cast<llvm::LoadInst>(&origin)) {
        const Object* object = machine.memory().ownerOf(machine.cells()[machine.state().next->a].pointer());
        if (object && object->life == Object::Life::Dormant)
            return sentence("It starts at {0}, which reads {1} outside its lifetime.", subject, object->name());
        if (!read->hasPoisonGeneratingMetadata())
            return sentence("It starts at {0}, which reads memory that holds poison.", subject);
    }
    if (const auto place =
            llvm::isa<llvm::GetElementPtrInst>(origin) ? describeStray(machine, *machine.state().next) : std::nullopt)
        return sentence("It starts at {0}, which promises to stay in bounds and points at {1}.", subject, *place);
    if (llvm::isa<llvm::GetElementPtrInst>(origin))
        return sentence(
            "It starts at {0}, whose address leaves its object or wraps, though its flags promise otherwise.", subject);
    if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(origin))
        return sentence("It starts at {0}, whose number does not fit the integer type.", subject);
    if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(origin))
        return sentence("It starts at {0}, which names a lane past the end.", subject);
    if (origin.isShift())
        return sentence(
            "It starts at {0}, which shifts by the width or more, or loses bits that its flags promise to keep.",
            subject);
    return sentence("It starts at {0}, where a flag or an attribute of the {1} makes a promise that is not kept.",
                    subject, origin.getOpcodeName());
}

} // namespace

Recording::Recording(const PreparedCall& call, const RunJob& job, Timeline::Checkpoints checkpoints,
                     const std::function<void(llvm::StringRef, int)>& sink)
    : m_call(call), m_program(withRoomToRun(call.module()), decode),
      m_machine(m_program, call.function(), cellsOf(m_program, call.arguments())),
      m_timeline(setUp(m_machine, call, job), checkpoints) {
    connectConsole(job, checkpoints);
    const std::optional<RunPoint> wrongWrite = record(job, sink);
    const State& state = m_machine.state();
    const std::vector<Note> notes = state.notes;
    // Explaining a stop may go back in time.
    const std::optional<RunPoint> caller = state.next ? pointBehind(*state.next) : std::nullopt;
    if (state.hasEnded())
        m_ending = state.stop ? stopped() : returned();
    else
        m_ending = {.outcome = Outcome::Timeout,
                    .location = job.mostSteps ? currentLocation() : Location(),
                    .message =
                        sentence("The run did not end within {0:N} steps. Is there an endless loop?", state.now)};
    if (job.mostSteps && m_ending.outcome == Outcome::Returned && !call.runsAsProgram()) {
        for (const llvm::Constant* argument : call.arguments())
            m_ending.changedArguments.push_back({.contents = arrayLeftIn(*argument, m_machine)});
    }
    m_ending.type = nameOf(*call.function().getReturnType());
    m_ending.wrongWrite = wrongWrite;
    m_ending.caller = caller ? caller->location : Location();
    addNotes(m_ending, notes);
}

std::optional<RunPoint> Recording::record(const RunJob& job, const std::function<void(llvm::StringRef, int)>& sink) {
    OutputMatch written(job.expectedOutput ? llvm::StringRef(*job.expectedOutput) : "");
    OutputMatch printed = written;
    std::optional<RunPoint> wrongWrite;
    Console& console = m_machine.console();
    console.sink = [&](llvm::StringRef bytes, int descriptor) {
        if (descriptor == 1)
            printed.goesWrongIn(bytes);
        if (sink)
            sink(bytes, descriptor);
    };
    if (job.expectedOutput) {
        console.onWrite = [&](llvm::StringRef bytes, const Op& op) {
            if (written.goesWrongIn(bytes))
                wrongWrite = pointBehind(op);
        };
    }
    m_timeline.record(isTimed(job) ? std::optional(job.timeout) : std::nullopt, job.mostSteps.value_or(lastMoment));
    // Also after a fault, where a real program would lose it, since it shows how far the run got.
    for (const auto& [descriptor, text] : unflushedOutput(m_machine.state().library))
        console.sink(text, descriptor);
    console.sink = {};
    console.onWrite = {};
    // A write past the buffer overtakes what waits in it, and `_exit` drops that.
    return written == printed ? wrongWrite : std::nullopt;
}

/// The instruction that runs now or, outside unit 0, the call there which led to it.
std::optional<RunPoint> Recording::pointBehind(const Op& op) const {
    const auto pointAt = [this](const Op* each, Moment moment) -> std::optional<RunPoint> {
        const Location location = each ? m_call.locationOf(each->instruction()) : Location();
        if (!location || m_call.units().lines().split(location).unit != 0)
            return std::nullopt;
        return RunPoint{location, moment};
    };
    std::optional<RunPoint> point = pointAt(&op, m_machine.now());
    for (const Frame& frame : llvm::reverse(m_machine.state().frames))
        point = point ? point : pointAt(frame.call, frame.enteredAt);
    return point;
}

void Recording::connectConsole(const RunJob& job, Timeline::Checkpoints checkpoints) {
    Console& console = m_machine.console();
    const auto deadline =
        isTimed(job) && !job.mostSteps ? std::optional(std::chrono::steady_clock::now() + job.timeout) : std::nullopt;
    console.source = [deadline] { return readSomeInput(deadline); };
    console.buffersLines = job.streamsLines || checkpoints == Timeline::Checkpoints::Throughout ||
                           llvm::sys::Process::StandardOutIsDisplayed();
    console.isTyped = llvm::sys::Process::StandardInIsUserInput();
    // A run with a budget is a pin or a goal, which must end alike on every machine.
    if (!job.mostSteps)
        console.lookForFile = [](const std::string& path) { return llvm::sys::fs::exists(path); };
}

std::string Recording::outputSoFar() {
    const LibraryState& library = m_machine.state().library;
    std::string output = m_machine.console().output(library.outputPosition).str();
    for (const auto& [descriptor, text] : unflushedOutput(library))
        output += text;
    return output;
}

void Recording::addNotes(RunResult& result, const std::vector<Note>& notes) const {
    for (const Note& note : notes)
        result.notes.push_back({.severity = Severity::Note,
                                .message = note.text,
                                .location = note.place ? m_call.locationOf(*note.place) : Location()});
}

RunResult Recording::returned() {
    const State& state = m_machine.state();
    RunResult result{.outcome = Outcome::Returned, .exitStatus = state.exitStatus};
    addNotes(result, leaksOf(m_machine));
    if (state.exitStatus) {
        result.message = sentence("The program exited with status {0}.", *state.exitStatus);
        return result;
    }
    llvm::Type& type = *m_call.function().getReturnType();
    if (!type.isVoidTy())
        result.value = textOf(type, state.result->data(), Radix::Signed, m_machine.memory());
    if (m_call.runsAsProgram())
        result.exitStatus = type.isIntegerTy() ? state.result->front().bits & 0xFF : 0;
    return result;
}

/// In code that the user did not write, it is that of the call which led there.
Location Recording::currentLocation() const {
    Location location = m_call.locationOf(m_machine.usersInstruction(*m_machine.state().next));
    for (const Frame& frame : llvm::reverse(m_machine.state().frames)) {
        if (!location && frame.call)
            location = m_call.locationOf(frame.call->instruction());
    }
    return location;
}

RunResult Recording::stopped() {
    const Stop stop = *m_machine.state().stop;
    RunResult result{.outcome = stop.outcome, .location = currentLocation(), .message = stop.message};
    addNotes(result, stop.notes);
    if ((m_origin = stop.taint.origin())) {
        m_timeline.goTo(*m_origin);
        result.origin = currentLocation();
        result.message += " " + whyTainted(m_machine, stop.taint);
    }
    return result;
}

} // namespace irloom::step

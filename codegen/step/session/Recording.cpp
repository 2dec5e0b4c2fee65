#include "codegen/step/session/Recording.h"

#include "codegen/step/session/Values.h"
#include "model/core/Names.h"

#include <llvm/TargetParser/Host.h>

#include <unistd.h>

namespace irloom::step {

namespace {

const llvm::Module& laidOutForHost(llvm::Module& module) {
    module.setDataLayout(llvm::Triple(llvm::sys::getProcessTriple()).computeDataLayout());
    return module;
}

std::vector<Cell> cellsOf(Program& program, const Arguments& arguments) {
    std::vector<Cell> cells;
    for (const llvm::Constant* argument : arguments) {
        const std::size_t first = cells.size();
        cells.resize(first + cellCount(*argument->getType()));
        program.evaluate(*argument, cells.data() + first);
    }
    return cells;
}

std::string readSomeInput() {
    std::string bytes(1 << 16, '\0');
    bytes.resize(std::max<ssize_t>(0, read(STDIN_FILENO, bytes.data(), bytes.size())));
    return bytes;
}

std::string whyTainted(const llvm::Instruction& origin, Taint taint) {
    const std::string subject = describe(origin);
    if (llvm::any_of(origin.operand_values(), llvm::IsaPred<llvm::UndefValue>))
        return sentence("It starts at {0}, which has {1} as an operand.", subject,
                        taint.isPoison() ? "poison" : "undef");
    if (!taint.isPoison())
        return sentence("It starts at {0}, which reads memory that nothing has written.", subject);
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
                     std::function<void(llvm::StringRef, int)> sink)
    : m_call(call), m_program(laidOutForHost(call.module())),
      m_machine(m_program, call.function(), cellsOf(m_program, call.arguments())), m_timeline(m_machine, checkpoints) {
    m_machine.console().source = readSomeInput;
    m_machine.console().sink = std::move(sink);
    const bool isTimed = job.timeout != noTimeLimit && job.clock == Clock::Wall;
    m_timeline.record(isTimed ? std::optional(job.timeout) : std::nullopt);
    const State& state = m_machine.state();
    if (state.hasEnded())
        m_ending = state.stop ? stopped() : returned();
    else
        m_ending = {.outcome = Outcome::Timeout,
                    .message =
                        sentence("The run did not end within {0:N} steps. Is there an endless loop?", state.now)};
    m_ending.type = nameOf(*call.function().getReturnType());
}

RunResult Recording::returned() {
    const State& state = m_machine.state();
    if (state.exitStatus)
        return {.outcome = Outcome::Returned,
                .exitStatus = state.exitStatus,
                .message = sentence("The program exited with status {0}.", *state.exitStatus)};
    RunResult result{.outcome = Outcome::Returned};
    llvm::Type& type = *m_call.function().getReturnType();
    if (!type.isVoidTy())
        result.value = textOf(type, state.result->data(), Radix::Signed, state.memory);
    if (m_call.runsAsProgram())
        result.exitStatus = type.isIntegerTy() ? state.result->front().bits & 0xFF : 0;
    return result;
}

RunResult Recording::stopped() {
    const Stop stop = *m_machine.state().stop;
    RunResult result{.outcome = stop.outcome,
                     .location = m_call.locationOf(m_machine.state().next->instruction()),
                     .message = stop.message};
    if ((m_origin = stop.taint.origin())) {
        m_timeline.goTo(*m_origin);
        const llvm::Instruction& origin = m_machine.state().next->instruction();
        result.origin = m_call.locationOf(origin);
        result.message += " " + whyTainted(origin, stop.taint);
    }
    return result;
}

} // namespace irloom::step

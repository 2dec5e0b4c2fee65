#include "codegen/worker/grade/Conduct.h"

#include "codegen/jobs/OpenResult.h"
#include "codegen/worker/run/PreparedCall.h"
#include "codegen/worker/step/session/Recording.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/exercise/OutputDifference.h"

namespace irloom {

namespace {

constexpr std::uint64_t largestComparedBuffer = 1 << 16;

/// Empty for what a caller cannot see.
std::string bufferName(const llvm::GlobalVariable& global, const PreparedCall& call) {
    for (const auto [index, argument] : llvm::enumerate(call.arguments())) {
        if (argument == &global)
            return sentence("argument {0}", index + 1);
    }
    return global.hasLocalLinkage() ? "" : nameOf(global);
}

void noteBuffers(const step::Memory& memory, const PreparedCall& call, Conduct& conduct,
                 Conduct::Bytes Conduct::Buffer::* when) {
    for (const step::Object& object : memory.objects()) {
        const auto* global = object.kind == step::Object::Kind::Global
                                 ? llvm::dyn_cast_or_null<llvm::GlobalVariable>(object.source)
                                 : nullptr;
        if (!global || object.isConstant || object.isLibrarys || object.holdsPointers ||
            object.size > largestComparedBuffer)
            continue;
        const std::string name = bufferName(*global, call);
        for (std::uint64_t offset = 0; !name.empty() && offset < object.size; ++offset)
            (conduct.buffers[name].*when).push_back(memory.getWord<std::uint8_t>(object.base + offset));
    }
}

/// An address, or the name of a block on the heap, is not the same from program to program.
std::string comparableValue(const RunResult& result) {
    const std::string value = result.value.value_or("nothing");
    return llvm::StringRef(value).contains('&') ? "a pointer" : value;
}

} // namespace

Conduct Conduct::of(const RunJob& job, Channel& channel) {
    const PreparedCall call(job, channel);
    Conduct conduct;
    const auto print = [&conduct](llvm::StringRef bytes, int descriptor) {
        if (descriptor == 1)
            conduct.output += bytes;
    };
    try {
        step::Recording recording(call, job, step::Timeline::Checkpoints::StartOnly, print);
        conduct.result = recording.ending();
        if (conduct.result.outcome == Outcome::Returned) {
            noteBuffers(recording.machine().memory(), call, conduct, &Buffer::after);
            recording.timeline().goTo(0);
            noteBuffers(recording.machine().memory(), call, conduct, &Buffer::before);
        }
    } catch (const step::Stop& stop) {
        conduct.result = {.outcome = stop.outcome, .message = stop.message};
    }
    return conduct;
}

std::optional<std::string> Conduct::departureFrom(const Conduct& reference) const {
    if (result.calledExit() != reference.result.calledExit())
        return result.calledExit() ? "calls exit, and the reference returns" : "returns, and the reference calls exit";
    if (result.calledExit() && result.exitStatus != reference.result.exitStatus)
        return "exits with another status than the reference";
    if (!leavesResultOpen(reference.result) && comparableValue(result) != comparableValue(reference.result))
        return sentence("returns {0}, and the reference {1}", comparableValue(result),
                        comparableValue(reference.result));
    if (const std::optional<std::string> difference = outputDifference(reference.output, output))
        return "does not print what the reference does. " + difference->substr(0, difference->size() - 1);
    for (const auto& [name, wanted] : reference.buffers) {
        // What a call cannot reach is left out of its program, and stays as it was.
        const auto found = buffers.find(name);
        const Bytes& left = found == buffers.end() ? wanted.before : found->second.after;
        for (const auto [offset, bytes] : llvm::enumerate(llvm::zip(wanted.after, left))) {
            if (const auto [right, own] = bytes; right && right != own)
                return sentence("leaves byte {0} of {1} other than the reference does", offset, name);
        }
    }
    return std::nullopt;
}

} // namespace irloom

#include "codegen/worker/step/library/Library.h"
#include "codegen/worker/step/machine/Unwinding.h"

#include <cerrno>

namespace irloom::step {

// The ways out of a call and out of a program.

namespace {

/// Handlers run after the function and before the destructors, the last one first, and those of the thread before all.
void atExit(LibraryCall& call) {
    const Object* handler = call.memory().ownerOf(call.pointer(0));
    if (!handler || !llvm::isa_and_nonnull<llvm::Function>(handler->source))
        undefinedBehaviour("this exit handler is no function.");
    std::vector<Task>& agenda = call.machine().state().agenda;
    const bool endsThread = call.name() == "__cxa_thread_atexit";
    agenda.insert(
        llvm::find_if(agenda, [=](const Task& each) { return each.isMain || (each.endsThread && !endsThread); }),
        {llvm::cast<llvm::Function>(handler->source),
         {Cell::of(call.site().arg_size() > 1 ? call.pointer(1) : Pointer())},
         false,
         endsThread});
}

/// Ends the function that was run, after which only the exit handlers are left.
void exitProgram(LibraryCall& call) {
    State& state = call.machine().state();
    state.exitStatus = call.integer(0) & 0xFF;
    // From a constructor, the remaining constructors and the function to run are dropped too.
    state.agenda.erase(std::ranges::find_if(state.agenda, &Task::isMain), state.agenda.end());
    if (call.name() != "exit") {
        state.agenda.clear();
        state.library.streams.clear();
    }
    call.machine().abandonFrames();
    call.goOnAt(call.machine().startNextTask());
}

/// What a `jmp_buf` holds here, each as 32 bits.
struct JumpPlace {
    static constexpr std::uint32_t mark = 0x4A4D5042;

    std::uint32_t isSet = 0;
    std::uint32_t depth = 0;
    std::uint32_t enteredAt = 0;
    std::uint32_t op = 0;
    std::uint32_t stackObjects = 0;
};

void setJump(LibraryCall& call) {
    const State& state = call.machine().state();
    const Frame& frame = state.frames.back();
    const JumpPlace place{JumpPlace::mark, static_cast<std::uint32_t>(state.frames.size()),
                          static_cast<std::uint32_t>(frame.enteredAt),
                          static_cast<std::uint32_t>(&call.op() - frame.code->ops.data()),
                          static_cast<std::uint32_t>(state.stackObjects.size())};
    call.memory().writeBytes(call.pointer(0), {reinterpret_cast<const char*>(&place), sizeof place});
}

void longJump(LibraryCall& call) {
    Machine& machine = call.machine();
    const std::vector<Frame>& frames = machine.state().frames;
    const std::uint32_t value = call.integer(1) == 0 ? 1 : call.integer(1);
    JumpPlace place;
    std::memcpy(&place, call.memory().readAnyBytes(call.pointer(0), sizeof place).data(), sizeof place);
    if (place.isSet != JumpPlace::mark || place.depth == 0)
        undefinedBehaviour("this jumps to a buffer that setjmp has not filled.");
    if (place.depth > frames.size() || frames[place.depth - 1].enteredAt != place.enteredAt)
        undefinedBehaviour("this jumps into a call that has returned since its setjmp.");
    const std::vector<Op>& ops = frames[place.depth - 1].code->ops;
    if (place.op >= ops.size() || !llvm::isa<llvm::CallBase>(ops[place.op].instruction()))
        undefinedBehaviour("this jumps to a buffer that was changed after its setjmp.");
    while (frames.size() > place.depth)
        machine.leave();
    machine.releaseStackFrom(std::max<std::size_t>(place.stackObjects, frames.back().firstObject));
    if (const llvm::Type& type = *ops[place.op].instruction().getType(); type.isIntegerTy())
        writeLane(machine.cells() + ops[place.op].result, llvm::APInt(32, value).sextOrTrunc(laneWidth(type)));
    call.goOnAt(afterCall(machine, ops[place.op], machine.cells()));
}

void findClause(LibraryCall& call) {
    std::uint64_t cursor = call.readInteger(call.pointer(0), 64);
    const std::optional<Pointer> type = nextClause(call.machine(), cursor);
    call.writeInteger(call.pointer(0), 64, cursor);
    call.memory().writePointer(call.pointer(1), type.value_or(Pointer()));
    call.give(type.has_value());
}

/// What irloom's own C++ runtime is built on.
void addPrimitives(LibraryTable& table) {
    table["__irloom_next_clause"] = findClause;
    table["__irloom_unwind"] = [](LibraryCall& c) { c.goOnAt(unwind(c.machine(), {c.pointer(0), c.word(1)})); };
    table["__irloom_abort"] = [](LibraryCall& c) { throw Stop{Outcome::Crashed, c.string(0)}; };
    table["__irloom_unsupported"] = [](LibraryCall& c) { unsupported(c.string(0)); };
}

} // namespace

void addProcessFunctions(LibraryTable& table) {
    addPrimitives(table);
    table["atexit"] = table["__cxa_atexit"] = table["__cxa_thread_atexit"] = atExit;
    table["exit"] = table["_exit"] = table["_Exit"] = exitProgram;
    table["abort"] = [](LibraryCall&) { throw Stop{Outcome::Crashed, "The program aborted."}; };
    table["__assert_fail"] = [](LibraryCall& c) {
        throw Stop{Outcome::Crashed, sentence("The assertion {0} failed, and the program aborted.", c.string(0))};
    };
    table["setjmp"] = table["_setjmp"] = table["sigsetjmp"] = table["__sigsetjmp"] = setJump;
    table["longjmp"] = table["_longjmp"] = table["siglongjmp"] = longJump;
    table["__errno_location"] = [](LibraryCall& c) { c.give(c.variable("errno", 4)); };
    table["setlocale"] = [](LibraryCall& c) {
        // With no environment, the empty name means "C" too.
        if (const std::string name = c.pointer(1) ? c.string(1) : ""; !name.empty() && name != "C" && name != "POSIX")
            unsupported("the locale " + name);
        c.writeString(c.variable("locale", 2), "C");
        c.give(c.variable("locale", 2));
    };
    table["getenv"] = [](LibraryCall& c) {
        c.note(sentence("The stepper's environment is empty, so {0} is not set.", c.string(0)));
    };
}

} // namespace irloom::step

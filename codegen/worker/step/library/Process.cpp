#include "codegen/worker/step/library/Library.h"

// Allocation, and the ways out of a program.
namespace irloom::step {

namespace {

constexpr std::uint64_t mallocAlignment = 16;

/// The real library would call the module's own function, where this one cannot.
void checkOwnHeap(const LibraryCall& call) {
    const llvm::StringRef name = call.name();
    llvm::SmallVector<const char*, 2> bases;
    if (name.starts_with("_Zn"))
        bases = {"_Znwm", "malloc"};
    else if (name.starts_with("_Zd"))
        bases = {"_ZdlPv", "free"};
    else if (name.contains("dup"))
        bases = {"malloc"};
    for (const char* base : bases) {
        const llvm::Function* own = call.site().getModule()->getFunction(base);
        if (own && !own->isDeclaration() && !own->hasLocalLinkage())
            unsupported(sentence("how {0} would use the module's own {1}", spell('@', name), nameOf(*own)));
    }
}

Address allocate(LibraryCall& call, std::uint64_t size, std::uint64_t alignment = mallocAlignment) {
    checkOwnHeap(call);
    const Address address = call.memory().allocate(size, alignment, Object::Kind::Heap, &call.site());
    call.give(static_cast<std::int64_t>(address));
    return address;
}

/// The block that the first argument gives back.
const Object& heapBlock(const LibraryCall& call) {
    const Object* object = call.memory().objectAt(call.word(0));
    if (!object || object->kind != Object::Kind::Heap)
        undefinedBehaviour("this frees {0}, which is not a live heap block.", object ? object->name() : "an address");
    if (object->life == Object::Life::Dead)
        undefinedBehaviour("this frees {0} a second time.", object->name());
    if (object->base != call.word(0))
        undefinedBehaviour("this frees a pointer into {0}, and not to its start.", object->name());
    return *object;
}

void release(LibraryCall& call) {
    checkOwnHeap(call);
    if (call.word(0) != 0)
        call.memory().release(heapBlock(call).base);
}

void reallocate(LibraryCall& call) {
    const std::uint64_t oldSize = call.word(0) == 0 ? 0 : heapBlock(call).size;
    if (call.word(0) != 0 && call.word(1) == 0)
        return release(call);
    if (const Address moved = allocate(call, call.word(1))) {
        call.memory().copy(moved, call.word(0), std::min(oldSize, call.word(1)));
        release(call);
    }
}

void allocateZeroed(LibraryCall& call) {
    const std::uint64_t size = llvm::SaturatingMultiply(call.word(0), call.word(1));
    if (const Address address = allocate(call, size))
        call.memory().fill(address, {}, size);
}

void duplicate(LibraryCall& call) {
    const std::string text = call.site().arg_size() > 1 ? call.string(0, call.word(1)) : call.string(0);
    if (const Address address = allocate(call, text.size() + 1))
        call.writeString(address, text);
}

/// Handlers run after the function and before the destructors, the last one first.
void atExit(LibraryCall& call) {
    const Object* handler = call.memory().objectAt(call.word(0));
    if (!handler || !llvm::isa_and_nonnull<llvm::Function>(handler->source))
        undefinedBehaviour("this exit handler is no function.");
    std::vector<Task>& agenda = call.machine().state().agenda;
    agenda.insert(std::ranges::find_if(agenda, &Task::isMain),
                  {llvm::cast<llvm::Function>(handler->source), {Cell{call.site().arg_size() > 1 ? call.word(1) : 0}}});
}

} // namespace

void addProcessFunctions(LibraryTable& table) {
    table["malloc"] = table["_Znwm"] = table["_Znam"] = table["_Znwj"] =
        table["_Znaj"] = [](LibraryCall& c) { allocate(c, c.word(0)); };
    table["aligned_alloc"] = [](LibraryCall& c) {
        allocate(c, c.word(1), std::max(mallocAlignment, llvm::PowerOf2Ceil(c.word(0))));
    };
    table["calloc"] = allocateZeroed;
    table["realloc"] = reallocate;
    table["strdup"] = table["strndup"] = duplicate;
    table["free"] = table["_ZdlPv"] = table["_ZdlPvm"] = table["_ZdaPv"] = table["_ZdaPvm"] = table["_ZdlPvj"] =
        table["_ZdaPvj"] = release;
    table["atexit"] = table["__cxa_atexit"] = atExit;
    table["exit"] = [](LibraryCall& c) { c.exit(c.integer(0)); };
    table["_exit"] = table["_Exit"] = [](LibraryCall& c) {
        c.exit(c.integer(0));
        c.machine().state().agenda.clear();
    };
    table["abort"] = [](LibraryCall&) { throw Stop{Outcome::Crashed, "The program aborted."}; };
    table["__assert_fail"] = [](LibraryCall& c) {
        throw Stop{Outcome::Crashed, sentence("The assertion {0} failed, and the program aborted.", c.string(0))};
    };
}

} // namespace irloom::step

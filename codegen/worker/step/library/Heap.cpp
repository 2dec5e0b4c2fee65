#include "codegen/worker/step/library/Library.h"
#include "model/core/Names.h"

#include <cerrno>

namespace irloom::step {

namespace {

using Allocator = Object::Allocator;

constexpr std::uint64_t mallocAlignment = 16;

const char* makerOf(Allocator allocator) {
    return std::array{"malloc", "new", "new[]"}.at(static_cast<std::size_t>(allocator));
}

const char* enderOf(Allocator allocator) {
    return std::array{"free", "delete", "delete[]"}.at(static_cast<std::size_t>(allocator));
}

template <Allocator Which>
void operatorNew(LibraryCall& call) {
    const Pointer block =
        call.allocate(call.word(0), call.name().contains("align_val_t") ? call.word(1) : mallocAlignment, Which);
    if (!block)
        unsupported("the std::bad_alloc that so large a size would throw");
    call.give(block);
}

template <Allocator Which>
void operatorDelete(LibraryCall& call) {
    const Object* object = call.memory().ownerOf(call.pointer(0));
    const bool isSized = call.name().size() > 6 && llvm::StringRef("mj").contains(call.name()[6]);
    if (isSized && object && object->life == Object::Life::Live && object->base == call.word(0) &&
        object->allocator == Which && object->kind == Object::Kind::Heap && object->size != call.word(1))
        object->fault(
            sentence("this deletes {0} as if it had {1}, and it has {2}. Does a base class lack a virtual destructor?",
                     object->name(), counted(call.word(1), "byte"), object->size));
    call.free(call.pointer(0), Which);
}

void allocateZeroed(LibraryCall& call) {
    const std::uint64_t size = llvm::SaturatingMultiply(call.word(0), call.word(1));
    const Pointer block = call.allocate(size);
    if (block)
        call.memory().fill(block, {}, size);
    call.give(block);
}

void allocateAligned(LibraryCall& call) {
    if (!llvm::isPowerOf2_64(call.word(1)) || call.word(1) < call.abi().pointerBits / 8)
        return call.give(EINVAL);
    const Pointer block = call.allocate(call.word(2), call.word(1));
    if (block)
        call.memory().writePointer(call.pointer(0), block);
    call.give(block ? 0 : ENOMEM);
}

void duplicate(LibraryCall& call) {
    const std::string text = call.name() == "strndup" ? call.string(0, call.word(1)) : call.string(0);
    const Pointer block = call.allocate(text.size() + 1);
    call.writeString(block, text);
    call.give(block);
}

} // namespace

/// The real library would call the module's own function, where this one cannot.
void LibraryCall::checkOwnHeap() const {
    llvm::SmallVector<const char*, 2> bases;
    if (name().starts_with("_Zn"))
        bases = {"_Znwm", "malloc"};
    else if (name().starts_with("_Zd"))
        bases = {"_ZdlPv", "free"};
    else if (!name().contains("alloc") && name() != "free")
        bases = {"malloc"};
    for (const char* base : bases) {
        const llvm::Function* own = site().getModule()->getFunction(base);
        if (own && !own->isDeclaration() && !own->hasLocalLinkage())
            unsupported(sentence("how {0} would use the module's own {1}", spell('@', name()), nameOf(*own)));
    }
}

Pointer LibraryCall::allocate(std::uint64_t size, std::uint64_t alignment, Allocator allocator) const {
    checkOwnHeap();
    // Short of this, a real machine might have the room.
    if (size >> std::min(abi().pointerBits - 1, 47U) != 0) {
        setError(ENOMEM);
        return {};
    }
    const Pointer block = memory().allocate(size, std::max(mallocAlignment, llvm::PowerOf2Ceil(alignment)),
                                            Object::Kind::Heap, &m_machine.usersInstruction(m_op));
    memory().change(block.provenance.slot).allocator = allocator;
    return block;
}

const Object& LibraryCall::blockToFree(Pointer block, Allocator allocator) const {
    const Object* object = memory().ownerOf(block);
    if (!object)
        undefinedBehaviour("this frees {0}, which is not a live heap block.",
                           block.provenance.slot != 0 ? "an object that is long gone" : "an address");
    if (object->kind != Object::Kind::Heap)
        object->fault(sentence("this frees {0}, which is not a heap block.", object->name()));
    if (object->life == Object::Life::Dead)
        object->fault(
            sentence("this frees {0}, of {1}, a second time.", object->name(), counted(object->size, "byte")));
    if (object->base != block.address)
        object->fault(sentence("this frees a pointer to offset {0} of {1}, which has {2}, and not to its start.",
                               static_cast<std::int64_t>(block.address - object->base), object->name(),
                               counted(object->size, "byte")));
    if (object->allocator != allocator)
        object->fault(sentence("this gives {0} to {1}, but it came from {2}, and needs {3}.", object->name(),
                               enderOf(allocator), makerOf(object->allocator), enderOf(object->allocator)));
    // To a promise of the caller, freeing is a write.
    return memory().access(block, std::min<std::uint64_t>(object->size, 1), Access::Write);
}

void LibraryCall::free(Pointer block, Allocator allocator) const {
    checkOwnHeap();
    if (block)
        memory().release(memory().slotOf(blockToFree(block, allocator)), &m_machine.usersInstruction(m_op));
}

Pointer LibraryCall::reallocate(Pointer block, std::uint64_t size) const {
    const std::uint64_t oldSize = block ? blockToFree(block, Allocator::Malloc).size : 0;
    const Pointer moved = block && size == 0 ? Pointer() : allocate(size);
    if (moved)
        memory().copy(moved, block, std::min(oldSize, size));
    if (moved || size == 0)
        free(block);
    return moved;
}

void addHeapFunctions(LibraryTable& table) {
    table["malloc"] = [](LibraryCall& c) { c.give(c.allocate(c.word(0))); };
    table["aligned_alloc"] = table["memalign"] = [](LibraryCall& c) { c.give(c.allocate(c.word(1), c.word(0))); };
    table["posix_memalign"] = allocateAligned;
    table["calloc"] = allocateZeroed;
    table["realloc"] = [](LibraryCall& c) { c.give(c.reallocate(c.pointer(0), c.word(1))); };
    table["reallocarray"] = [](LibraryCall& c) {
        c.give(c.reallocate(c.pointer(0), llvm::SaturatingMultiply(c.word(1), c.word(2))));
    };
    table["strdup"] = table["strndup"] = duplicate;
    table["free"] = [](LibraryCall& c) { c.free(c.pointer(0)); };
    // A size is `m` or `j` in a mangled name, by its width.
    for (const std::string size : {"", "m", "j"}) {
        for (const char* aligned : {"", "St11align_val_t"}) {
            table["_ZdlPv" + size + aligned] = operatorDelete<Allocator::New>;
            table["_ZdaPv" + size + aligned] = operatorDelete<Allocator::NewArray>;
            if (size.empty())
                continue;
            table["_Znw" + size + aligned] = operatorNew<Allocator::New>;
            table["_Zna" + size + aligned] = operatorNew<Allocator::NewArray>;
        }
    }
}

} // namespace irloom::step

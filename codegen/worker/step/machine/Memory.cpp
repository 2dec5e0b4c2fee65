#include "codegen/worker/step/machine/Memory.h"

#include <bit>

namespace irloom::step {

namespace {

constexpr std::uint64_t mostAlignment = 1 << 20;
/// Between two objects, so that a pointer with no provenance does not stray from one into the next.
constexpr std::uint64_t margin = 8;
/// The pages of a larger object go back to the system when it ends.
constexpr std::uint64_t mostKeptBytes = 4 << 20;

[[noreturn]] void passMemoryLimit() {
    passLimit(sentence("The program passed the stepper's limit of {0} GB of memory in {1} million objects.",
                       Memory::mostBytes >> 30, AddressSpace::mostSlots / 1'000'000));
}

} // namespace

std::size_t Memory::Image::footprint() const {
    return books.space.footprint() + books.promises.footprint() + (books.poison.size() * 64);
}

Memory::Memory(const llvm::DataLayout& layout)
    : m_books{AddressSpace(layout.getPointerSizeInBits())}, m_pointerBits(layout.getPointerSizeInBits()),
      m_wordShift(m_pointerBits == 64 ? 3 : 2), m_isBigEndian(layout.isBigEndian()) {
    if (!m_objects.grow(sizeof(Object)))
        passMemoryLimit();
}

Memory::Image Memory::save() {
    return {m_books, {m_objects.save(), m_bytes.save(), m_known.save(), m_provenance.save()}};
}

void Memory::restore(const Image& image) {
    m_books = image.books;
    for (const auto& [pages, saved] :
         llvm::zip_equal(std::array{&m_objects, &m_bytes, &m_known, &m_provenance}, image.pages))
        pages->restore(saved);
}

void Memory::noteEffort(std::uint64_t bytes) const {
    if (bytes > m_books.effortLeft)
        throw Stop{Outcome::Timeout,
                   "The run did not end within its budget for calls and copies. Is there an endless loop?"};
    if (onMuchEffort)
        onMuchEffort();
}

AddressSpace::Room Memory::freshRoom(unsigned sizeClass) {
    const AddressSpace::Room room = m_books.space.take(sizeClass);
    const std::uint64_t extent = m_books.space.extent();
    if (room.slot == 0)
        passMemoryLimit();
    if (!m_objects.grow(m_books.space.slotCount() * sizeof(Object)) || !m_bytes.grow(extent) || !m_known.grow(extent) ||
        !m_provenance.grow((extent >> m_wordShift) * sizeof(Provenance)))
        passLimit("The system has no more memory for the stepper.");
    return room;
}

Pointer Memory::allocate(std::uint64_t size, std::uint64_t alignment, Object::Kind kind, const llvm::Value* source) {
    if (size > mostBytes - m_books.liveBytes || m_books.lastSerial == std::numeric_limits<std::uint32_t>::max())
        passMemoryLimit();
    alignment = std::min(alignment, mostAlignment);
    const std::uint64_t offset = alignment < margin ? margin + alignment : alignment;
    const auto sizeClass = static_cast<std::uint8_t>(std::bit_width(offset + size + margin - 1));
    const bool isHeap = kind == Object::Kind::Heap;
    AddressSpace::Room room{m_books.space.reuse(sizeClass, isHeap)};
    if (room.slot == 0) {
        room = freshRoom(sizeClass);
    } else {
        room.start = object(room.slot).base & -std::min(std::uint64_t(1) << sizeClass, 4 * mostAlignment);
        spendEffort(std::min(size, mostKeptBytes));
        m_known.fill(offsetOf(room.start + offset), 0, size);
    }
    const auto gate = static_cast<std::uint32_t>(size);
    change(room.slot) = {.base = room.start + offset,
                         .size = size,
                         .serial = ++m_books.lastSerial,
                         .readable = gate,
                         .writable = gate,
                         .source = source,
                         .number = isHeap ? ++m_books.lastHeapNumber : 0,
                         .kind = kind,
                         .life = Object::Life::Live,
                         .sizeClass = sizeClass};
    m_books.liveBytes += size;
    return {room.start + offset, {room.slot, m_books.lastSerial}};
}

void Memory::release(Slot slot, const llvm::Value* ender) {
    Object& ended = change(slot);
    ended.life = Object::Life::Dead;
    ended.ender = ender;
    ended.readable = ended.writable = 0;
    m_books.liveBytes -= ended.size;
    m_books.space.giveBack(slot, ended.sizeClass, ended.kind == Object::Kind::Heap);
    if (ended.size > mostKeptBytes) {
        spendEffort(ended.size / 64);
        m_bytes.fill(offsetOf(ended.base), 0, ended.size);
        m_known.fill(offsetOf(ended.base), 0, ended.size);
        forgetPointers(ended, ended.base, ended.size);
    }
}

void Memory::setLife(Slot slot, Object::Life life, const llvm::Value* ender) {
    Object& changed = change(slot);
    changed.life = life;
    changed.ender = ender;
    changed.setGates();
    if (life == Object::Life::Live) {
        spendEffort(changed.size);
        m_known.fill(offsetOf(changed.base), 0, changed.size);
        changed.holdsPointers = changed.holdsPoison = false;
    }
}

const Object& Memory::access(Pointer pointer, std::uint64_t size, Access kind, std::uint64_t alignment) {
    const Object* owner = ownerOf(pointer);
    if (!owner || owner->life != Object::Life::Live || !owner->holds(pointer.address, size) ||
        (kind == Access::Write && owner->isConstant))
        explain(pointer, size, kind);
    if ((pointer.address & (alignment - 1)) != 0)
        owner->fault(sentence(
            "this access promises an alignment of {0}, but offset {1} of {2} is only sure to be aligned to {3}.",
            alignment, pointer.address - owner->base, owner->name(), pointer.address & -pointer.address));
    m_books.promises.check(pointer, *owner, size, kind);
    return *owner;
}

void Memory::explain(Pointer pointer, std::uint64_t size, Access kind) const {
    constexpr Address nearNull = 65536;
    const char* verb = verbFor(kind);
    const Object* owner = ownerOf(pointer);
    if (!owner && pointer.provenance.slot != 0)
        undefinedBehaviour("this {0} an object that was freed long ago, or whose function returned long ago.", verb);
    if (!owner)
        undefinedBehaviour(pointer.address < nearNull ? "this {0} through a null pointer."
                                                      : "this {0} at {1:x}, where no object is alive.",
                           verb, pointer.address);
    if (owner->kind == Object::Kind::External)
        unsupported(owner->name() + ", which is defined outside the module");
    if (owner->kind == Object::Kind::Code)
        undefinedBehaviour("this {0} {1}, which is code.", verb, owner->name());
    const std::string part = owner->describePart(pointer.address, size);
    if (owner->life == Object::Life::Dormant)
        owner->fault(sentence("this {0} {1}, outside its lifetime.", verb, part));
    if (owner->life == Object::Life::Dead)
        owner->fault(
            sentence("this {0} {1}, after {2}.", verb, part,
                     owner->kind == Object::Kind::Heap ? "it was freed" : "its function returned or its scope ended"));
    if (owner->holds(pointer.address, size))
        owner->fault(sentence("this writes {0}, which is constant.", owner->name()));
    const Object* other = ownerOf({pointer.address});
    const bool isInOther =
        other && other != owner && other->life == Object::Life::Live && other->holds(pointer.address, size);
    owner->fault(
        sentence("this {0} {1}.", verb, part) +
        (isInOther
             ? sentence(" The address lies in {0}, but a pointer may only reach the object that it was derived from.",
                        other->name())
             : ""));
}

} // namespace irloom::step

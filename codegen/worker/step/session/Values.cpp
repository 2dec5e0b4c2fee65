#include "codegen/worker/step/session/Values.h"

#include "codegen/worker/run/LibraryCode.h"
#include "codegen/worker/run/ValueText.h"
#include "codegen/worker/step/machine/Transfer.h"
#include "model/core/Names.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom::step {

namespace {

constexpr std::size_t mostObjects = 200;
constexpr std::size_t mostParts = 64;

std::string pointerText(Pointer pointer, const Memory& memory) {
    const Address address = pointer.address;
    const Object* object = memory.ownerOf(pointer);
    if (!object)
        return address == 0 ? "null" : sentence("{0:x}", address);
    const auto offset = static_cast<std::int64_t>(address - object->base);
    return "&" + object->name() + (offset == 0 ? "" : sentence(" {0} {1}", offset < 0 ? '-' : '+', std::abs(offset))) +
           (object->life == Object::Life::Dead ? " (gone)" : "");
}

/// Such as `0b????101?`, or in hexadecimal where whole digits are known or not.
std::string partlyKnownText(const Lane& lane) {
    const unsigned width = lane.bits.getBitWidth();
    unsigned digit = width % 4 == 0 ? 4 : 1;
    for (unsigned low = 0; digit == 4 && low < width; low += 4)
        digit = lane.unknown.extractBitsAsZExtValue(4, low) % 15 == 0 ? 4 : 1;
    std::string text = digit == 4 ? "0x" : "0b";
    for (unsigned high = width; high > 0; high -= digit)
        text += lane.unknown[high - 1] ? '?' : llvm::hexdigit(lane.bits.extractBitsAsZExtValue(digit, high - digit));
    return text;
}

std::string scalarText(llvm::Type& type, const Lane& lane, Radix radix, const Memory& memory) {
    if (lane.taint)
        return lane.taint.isPoison() ? "poison"
               : lane.unknown.isAllOnes() || !type.isIntegerTy() || lane.bits.getBitWidth() > 64
                   ? "undef"
                   : partlyKnownText(lane);
    if (type.isPointerTy())
        return pointerText({lane.bits.getZExtValue(), lane.provenance}, memory);
    if (type.isIntegerTy() && !type.isIntegerTy(1) && radix != Radix::Signed)
        return llvm::toString(lane.bits, radix == Radix::Hex ? 16 : 10, false, /*formatAsCLiteral=*/true);
    return valueText(type, lane.bits.getRawData(), llvm::DataLayout());
}

bool isWorthShowing(const Object& object) {
    if (object.life != Object::Life::Live || object.size == 0 || !object.source || object.isLibrarys)
        return false;
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(object.source);
    return slot ? !slot->getFunction()->hasFnAttribute(libraryAttribute)
                : object.kind != Object::Kind::Global || !object.source->getName().starts_with("llvm.");
}

class MemoryLister {
public:
    MemoryLister(Machine& machine, Radix radix) : m_machine(machine), m_memory(machine.memory()), m_radix(radix) {}

    std::vector<ShownMemory> list() {
        for (const Slot slot : llvm::reverse(m_machine.state().stackObjects))
            add(m_memory.object(slot));
        std::vector<const Object*> others;
        for (const Object& object : m_memory.objects()) {
            if (object.kind != Object::Kind::Stack && isWorthShowing(object))
                others.push_back(&object);
        }
        const auto last = others.begin() + static_cast<std::ptrdiff_t>(std::min(others.size(), mostObjects));
        std::ranges::partial_sort(others, last, {}, &Object::serial);
        std::for_each(others.begin(), last, [this](const Object* object) { add(*object); });
        return std::move(m_shown);
    }

private:
    /// The heap has no types. A block is shown as words, and those that lead to an object as pointers.
    llvm::Type& typeOf(const Object& object) const {
        llvm::LLVMContext& context = m_machine.program().module().getContext();
        const auto* slot = llvm::dyn_cast_or_null<llvm::AllocaInst>(object.source);
        const auto* global = llvm::dyn_cast_or_null<llvm::GlobalVariable>(object.source);
        llvm::Type* element = slot     ? slot->getAllocatedType()
                              : global ? global->getValueType()
                                       : llvm::Type::getIntNTy(context, object.size % 4 == 0 ? 32 : 8);
        const std::uint64_t count = object.size / m_machine.layout().getTypeAllocSize(element);
        return count == 1 ? *element : *llvm::ArrayType::get(element, count);
    }

    void add(const Object& object) {
        if (m_objects >= mostObjects || !isWorthShowing(object))
            return;
        ++m_objects;
        llvm::Type& type = typeOf(object);
        const std::size_t first = m_shown.size();
        m_shown.push_back({false,
                           object.name(),
                           object.kind == Object::Kind::Heap ? counted(object.size, "byte") : nameOf(type),
                           {},
                           object.base});
        m_last = first + mostParts;
        addParts(object, type, object.base, "");
        std::vector<std::string> texts;
        for (const ShownMemory& part : llvm::drop_begin(m_shown, first + 1))
            texts.push_back(part.text);
        m_shown[first].text = llvm::join(texts, ", ") + (m_shown.size() > m_last ? ", ..." : "");
        if (!type.isAggregateType() && m_shown.size() == first + 2) {
            m_shown[first].target = m_shown.back().target;
            m_shown.pop_back();
        }
    }

    void addParts(const Object& object, llvm::Type& type, Address address, const std::string& path) {
        if (cellCount(type) == 0 || cellCount(type) > 1U << 30)
            return;
        if (!type.isAggregateType())
            return addScalar(object, type, address, path);
        const std::uint64_t count = type.isArrayTy() ? type.getArrayNumElements() : type.getStructNumElements();
        for (std::uint64_t index = 0; index < count && m_shown.size() <= m_last; ++index) {
            const Address at = address + byteOffset(m_machine.layout(), type, index);
            const std::string name = path + sentence(type.isArrayTy() ? "[{0}]" : ".{0}", index);
            if (object.kind == Object::Kind::Heap && holdsPointer(object, at)) {
                addScalar(object, *llvm::PointerType::get(type.getContext(), 0), at, name);
                index += (m_memory.pointerBits() / 8 / byteOffset(m_machine.layout(), type, 1)) - 1;
            } else {
                addParts(object, *type.getContainedType(type.isArrayTy() ? 0 : index), at, name);
            }
        }
    }

    bool holdsPointer(const Object& object, Address address) const {
        const unsigned size = m_memory.pointerBits() / 8;
        return address % size == 0 && object.spans(address + size) &&
               m_memory.ownerOf({m_memory.get(object, address, 8 * size, 0).bits.getZExtValue()});
    }

    void addScalar(const Object& object, llvm::Type& type, Address address, const std::string& path) {
        std::vector<Cell> value(cellCount(type));
        load(m_memory, object, m_machine.layout(), type, address, value.data(), m_machine.now());
        const Object* target = type.isPointerTy() ? m_memory.ownerOf(value.front().pointer()) : nullptr;
        m_shown.push_back({true, path, nameOf(type), textOf(type, value.data(), m_radix, m_memory), object.base,
                           target ? target->base : 0});
    }

    Machine& m_machine;
    Memory& m_memory;
    Radix m_radix;
    std::vector<ShownMemory> m_shown;
    std::size_t m_objects = 0;
    /// The index of the current object's last part.
    std::size_t m_last = 0;
};

} // namespace

std::string textOf(llvm::Type& type, const Cell* value, Radix radix, const Memory& memory) {
    if (!type.isAggregateType() && !type.isVectorTy())
        return cellCount(type) == 0 ? "" : scalarText(type, readLane(value, laneWidth(type)), radix, memory);
    const std::uint64_t count = type.isStructTy()  ? type.getStructNumElements()
                                : type.isArrayTy() ? type.getArrayNumElements()
                                                   : laneCount(type);
    std::vector<std::string> parts;
    for (std::uint64_t index = 0; index < count; ++index) {
        llvm::Type& part = *type.getContainedType(type.isStructTy() ? index : 0);
        parts.push_back(textOf(part, std::exchange(value, value + cellCount(part)), radix, memory));
    }
    return sentence(type.isStructTy() ? "{{ {0} }" : type.isArrayTy() ? "[{0}]" : "<{0}>", llvm::join(parts, ", "));
}

std::vector<ShownMemory> showMemory(Machine& machine, Radix radix) {
    return MemoryLister(machine, radix).list();
}

} // namespace irloom::step

#include "codegen/worker/step/session/Values.h"

#include "codegen/worker/run/ValueText.h"
#include "model/core/Names.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom::step {

namespace {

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
        return pointerText(pointerIn(lane), memory);
    if (type.isIntegerTy() && !type.isIntegerTy(1) && radix != Radix::Signed)
        return llvm::toString(lane.bits, radix == Radix::Hex ? 16 : 10, false, /*formatAsCLiteral=*/true);
    return valueText(type, lane.bits.getRawData(), llvm::DataLayout());
}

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

} // namespace irloom::step

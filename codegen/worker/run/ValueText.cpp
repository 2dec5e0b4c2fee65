#include "codegen/worker/run/ValueText.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

#include <array>
#include <charconv>

namespace irloom {
namespace {

template <class Float>
std::string shortestText(Float number) {
    std::array<char, 64> text{};
    return {text.data(), std::to_chars(text.begin(), text.end(), number).ptr};
}

std::string floatText(const llvm::APFloat& number) {
    if (number.isNaN())
        return "nan";
    if (number.isInfinity())
        return number.isNegative() ? "-inf" : "inf";
    if (&number.getSemantics() == &llvm::APFloat::IEEEsingle())
        return shortestText(number.convertToFloat());
    if (&number.getSemantics() == &llvm::APFloat::IEEEdouble())
        return shortestText(number.convertToDouble());
    constexpr unsigned digitsOfWidestFloat = 36;
    llvm::SmallString<64> text;
    for (unsigned digits = 1; digits <= digitsOfWidestFloat; ++digits) {
        text.clear();
        number.toString(text, digits, /*FormatMaxPadding=*/6);
        if (llvm::APFloat(number.getSemantics(), text).bitwiseIsEqual(number))
            break;
    }
    return text.str().lower();
}

std::string scalarText(const llvm::Type& type, const llvm::APInt& bits) {
    if (type.isIntegerTy(1))
        return bits.isOne() ? "true" : "false";
    if (type.isFloatingPointTy())
        return floatText(llvm::APFloat(type.getFltSemantics(), bits));
    if (type.isPointerTy())
        return bits.isZero() ? "null" : "0x" + llvm::StringRef(llvm::toString(bits, 16, false)).lower();
    return llvm::toString(bits, 10, /*Signed=*/true);
}

llvm::APInt loadBits(llvm::Type& type, const std::uint8_t* memory, const llvm::DataLayout& layout) {
    const unsigned bytes = layout.getTypeStoreSize(&type);
    llvm::APInt bits(bytes * 8, 0);
    llvm::LoadIntFromMemory(bits, memory, bytes);
    return bits.trunc(layout.getTypeSizeInBits(&type));
}

std::string listText(std::uint64_t count, llvm::function_ref<std::string(unsigned)> itemText) {
    std::vector<std::string> items;
    for (unsigned index = 0; index < count; ++index)
        items.push_back(itemText(index));
    return llvm::join(items, ", ");
}

} // namespace

std::string valueText(llvm::Type& type, const void* memory, const llvm::DataLayout& layout) {
    const auto* bytes = static_cast<const std::uint8_t*>(memory);
    if (auto* record = llvm::dyn_cast<llvm::StructType>(&type)) {
        const auto field = [&](unsigned index) {
            const std::uint64_t offset = layout.getStructLayout(record)->getElementOffset(index);
            return valueText(*record->getElementType(index), bytes + offset, layout);
        };
        return "{ " + listText(record->getNumElements(), field) + " }";
    }
    if (auto* array = llvm::dyn_cast<llvm::ArrayType>(&type)) {
        const std::uint64_t stride = layout.getTypeAllocSize(array->getElementType());
        const auto item = [&](unsigned index) {
            return valueText(*array->getElementType(), bytes + index * stride, layout);
        };
        return "[" + listText(array->getNumElements(), item) + "]";
    }
    const llvm::APInt bits = loadBits(type, bytes, layout);
    if (auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type)) {
        const unsigned width = layout.getTypeSizeInBits(vector->getElementType());
        const auto lane = [&](unsigned index) {
            return scalarText(*vector->getElementType(), bits.extractBits(width, index * width));
        };
        return "<" + listText(vector->getNumElements(), lane) + ">";
    }
    return scalarText(type, bits);
}

} // namespace irloom

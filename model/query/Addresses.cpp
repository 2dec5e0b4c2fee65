#include "model/query/Addresses.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

std::string bytesText(llvm::TypeSize size) {
    return (size.isScalable() ? "vscale × " : "") + std::to_string(size.getKnownMinValue());
}

} // namespace

std::vector<Extent> extentsOf(llvm::StructType& type, const llvm::DataLayout& layout) {
    if (!type.isSized() || type.isScalableTy())
        return {};
    const llvm::StructLayout& fields = *layout.getStructLayout(&type);
    std::vector<Extent> extents;
    std::uint64_t end = 0;
    const auto padTo = [&](std::uint64_t offset) {
        if (offset > end)
            extents.push_back({end, offset - end});
    };
    for (unsigned index = 0; index < type.getNumElements(); ++index) {
        llvm::Type* field = type.getElementType(index);
        padTo(fields.getElementOffset(index));
        extents.push_back({fields.getElementOffset(index), layout.getTypeStoreSize(field), index, nameOf(*field)});
        end = extents.back().offset + extents.back().size;
    }
    padTo(layout.getTypeAllocSize(&type));
    return extents;
}

AddressSum explainAddress(const llvm::GetElementPtrInst& address) {
    const llvm::DataLayout& layout = address.getDataLayout();
    if (!address.getSourceElementType()->isSized())
        return {};
    const LocalNames names(*address.getFunction());
    const unsigned width = layout.getIndexTypeSizeInBits(address.getPointerOperandType());
    AddressSum result{names(*address.getPointerOperand())};
    llvm::Type* outer = nullptr;
    for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address);
         outer = (step++).getIndexedType()) {
        AddressStep& shown = result.steps.emplace_back(AddressStep{names(*step.getOperand())});
        const std::string inner = nameOf(*step.getIndexedType());
        if ((shown.record = step.getStructTypeOrNull())) {
            shown.field = llvm::cast<llvm::Constant>(step.getOperand())->getUniqueInteger().getZExtValue();
            shown.meaning = sentence("field {0} of {1}, of type {2}", shown.field, nameOf(*shown.record), inner);
            shown.term = bytesText(layout.getStructLayout(shown.record)->getElementOffset(shown.field));
        } else {
            const llvm::TypeSize stride = step.getSequentialElementStride(layout);
            const auto* number = llvm::dyn_cast<llvm::ConstantInt>(step.getOperand());
            shown.meaning = outer ? sentence("an element of {0}", nameOf(*outer))
                                  : sentence("steps over whole values of {0}", inner);
            // An index is taken as signed, at the width of an address.
            shown.term = (number ? llvm::toString(number->getValue().sextOrTrunc(width), 10, true) : shown.index) +
                         " × " + bytesText(stride);
        }
        if (shown.term != "0" && !shown.term.starts_with("0 ×"))
            result.sum += " + " + shown.term;
    }
    return result;
}

} // namespace irloom

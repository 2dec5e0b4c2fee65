#include "model/core/Names.h"
#include "model/listing/Demangle.h"
#include "model/query/Addresses.h"
#include "views/inspector/Sheets.h"

namespace irloom {

void addLayout(Sheet& sheet, llvm::Type& type) {
    llvm::Type* element = &type;
    while (element->isArrayTy())
        element = element->getArrayElementType();
    if (auto* record = llvm::dyn_cast<llvm::StructType>(element); record && record->isSized()) {
        sheet.addSection(Sheet::tr("Layout"));
        sheet.addExtents(*record, std::nullopt);
    }
}

void addAddress(Sheet& sheet, const llvm::GetElementPtrInst& address) {
    constexpr std::size_t mostSteps = 12;
    const AddressSum explained = explainAddress(address);
    if (explained.sum.empty())
        return;
    sheet.addFact(Sheet::tr("Address"), withSourceNames(textOf(explained.sum)));
    for (const auto [index, step] : llvm::enumerate(llvm::ArrayRef(explained.steps).take_front(mostSteps))) {
        sheet.addFact(Sheet::tr("Step %1").arg(index + 1), textOf("+ " + step.term + ": " + step.meaning));
        if (step.record)
            sheet.addExtents(*step.record, step.field);
    }
}

} // namespace irloom

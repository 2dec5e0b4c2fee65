#include "model/analysis/Deductions.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

std::string TripCount::text() const {
    if (exact)
        return *exact;
    return most ? "at most " + *most : "unknown";
}

TripCount Deductions::tripCountOf(BlockIndex header) const {
    const auto found = std::ranges::find(tripCounts, header, &TripCount::header);
    return found == tripCounts.end() ? TripCount{.header = header} : *found;
}

std::vector<llvm::Value*> argumentsAndInstructions(llvm::Function& function) {
    std::vector<llvm::Value*> values;
    llvm::append_range(values, llvm::make_pointer_range(function.args()));
    llvm::append_range(values, llvm::make_pointer_range(llvm::instructions(function)));
    return values;
}

} // namespace irloom

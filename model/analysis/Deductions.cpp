#include "model/analysis/Deductions.h"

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

} // namespace irloom

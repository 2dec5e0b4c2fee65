#include "model/text/splice/Order.h"

#include <algorithm>

namespace irloom {

std::vector<bool> longestRise(llvm::ArrayRef<std::optional<std::size_t>> values) {
    // For each length, the entry that ends the lowest run of that length.
    std::vector<std::size_t> ends;
    std::vector<std::optional<std::size_t>> previous(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!values[index])
            continue;
        const auto place =
            std::ranges::lower_bound(ends, values[index], {}, [&](std::size_t end) { return values[end]; });
        if (place != ends.begin())
            previous[index] = place[-1];
        if (place == ends.end())
            ends.push_back(index);
        else
            *place = index;
    }
    std::vector<bool> rises(values.size());
    for (auto index = ends.empty() ? std::nullopt : std::optional(ends.back()); index; index = previous[*index])
        rises[*index] = true;
    return rises;
}

} // namespace irloom

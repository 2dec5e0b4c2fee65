#pragma once

#include <llvm/ADT/STLExtras.h>

#include <functional>
#include <map>

namespace llvm {
class Module;
}

namespace irloom {

/// Puts into one order all whose order means nothing: blocks, the entries of phis, the cases of switches and the
/// module's flags. LLVM's printer then numbers two such modules alike.
void putInStandardOrder(llvm::Module& module);

/// Keeps the order of items with equal keys. `std::stable_sort` does not compile without a warning in libstdc++ 12.
template <class Range, class Key>
void sortStably(Range&& items, Key keyOf) {
    using Item = std::ranges::range_value_t<Range>;
    std::multimap<std::decay_t<std::invoke_result_t<Key, const Item&>>, Item> sorted;
    for (const Item& item : items)
        sorted.emplace(std::invoke(keyOf, item), item);
    llvm::copy(llvm::make_second_range(sorted), items.begin());
}

} // namespace irloom

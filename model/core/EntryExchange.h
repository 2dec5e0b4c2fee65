#pragma once

#include <optional>
#include <utility>

namespace irloom {

/// A function that exchanges an entry of a map, or its absence, with the one that it holds.
template <class Table>
auto entryExchange(Table& table, typename Table::key_type key, std::optional<typename Table::mapped_type> value) {
    return [&table, key, held = std::move(value)]() mutable {
        auto former = table.extract(key);
        if (held)
            table.emplace(key, std::move(*held));
        held = former ? std::optional(std::move(former.mapped())) : std::nullopt;
    };
}

} // namespace irloom

#include "model/core/LineDiff.h"

#include <dtl/dtl.hpp>

#include <algorithm>

namespace irloom {

namespace {

/// The search takes about the length times the number of lines that only the shorter list has.
bool mayTakeLong(std::vector<std::size_t> first, std::vector<std::size_t> second) {
    constexpr std::size_t mostWork = 50'000'000;
    if (first.size() * second.size() <= mostWork)
        return false;
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::vector<std::size_t> common;
    std::ranges::set_intersection(first, second, std::back_inserter(common));
    return (std::min(first.size(), second.size()) - common.size()) * std::max(first.size(), second.size()) > mostWork;
}

/// For a few lines this is much quicker than setting up the search.
bool areFewAndAllDifferent(const std::vector<std::size_t>& first, const std::vector<std::size_t>& second) {
    constexpr std::size_t mostPairs = 256;
    return first.size() * second.size() <= mostPairs && std::ranges::find_first_of(first, second) == first.end();
}

} // namespace

std::vector<DiffStep> diffLines(const std::vector<std::size_t>& before, const std::vector<std::size_t>& after) {
    const std::size_t front = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto skipped = static_cast<std::ptrdiff_t>(front);
    const auto [beforeEnd, afterEnd] =
        std::mismatch(before.rbegin(), before.rend() - skipped, after.rbegin(), after.rend() - skipped);
    const std::vector<std::size_t> removed(before.begin() + skipped, beforeEnd.base());
    const std::vector<std::size_t> added(after.begin() + skipped, afterEnd.base());
    std::vector<DiffStep> steps(front, DiffStep::Keep);
    if (areFewAndAllDifferent(removed, added) || mayTakeLong(removed, added)) {
        steps.insert(steps.end(), removed.size(), DiffStep::Remove);
        steps.insert(steps.end(), added.size(), DiffStep::Add);
    } else {
        dtl::Diff<std::size_t> diff(removed, added);
        diff.compose();
        for (const auto& [line, step] : diff.getSes().getSequence())
            steps.push_back(step.type == dtl::SES_COMMON ? DiffStep::Keep
                            : step.type == dtl::SES_ADD  ? DiffStep::Add
                                                         : DiffStep::Remove);
    }
    steps.insert(steps.end(), beforeEnd - before.rbegin(), DiffStep::Keep);
    return steps;
}

} // namespace irloom

#include "model/document/LineDiff.h"

#include <dtl/dtl.hpp>

namespace irloom {

std::vector<DiffStep> diffLines(const std::vector<std::size_t>& before, const std::vector<std::size_t>& after) {
    dtl::Diff<std::size_t> diff(before, after);
    diff.compose();
    std::vector<DiffStep> steps;
    for (const auto& [line, step] : diff.getSes().getSequence())
        steps.push_back(step.type == dtl::SES_COMMON ? DiffStep::Keep
                        : step.type == dtl::SES_ADD  ? DiffStep::Add
                                                     : DiffStep::Remove);
    return steps;
}

} // namespace irloom

#pragma once

#include "model/algorithms/Explain.h"
#include "tests/support/Sample.h"

namespace irloom {

/// Of `@f`. It throws if that is refused.
inline algorithms::Explanation explained(const Sample& sample, const algorithms::Algorithm& algorithm,
                                         const algorithms::Settings& settings = {}) {
    auto explanation = algorithms::explain(sample.snapshot(), sample.functionId(), algorithm, settings);
    if (!explanation)
        throw std::runtime_error(llvm::toString(explanation.takeError()));
    return *explanation;
}

/// One block's set in a result.
inline std::set<std::string> setIn(const llvm::json::Object& result, llvm::StringRef key, std::size_t block) {
    std::set<std::string> names;
    for (const llvm::json::Value& name : *(*result.getArray(key))[block].getAsArray())
        names.insert(name.getAsString()->str());
    return names;
}

} // namespace irloom

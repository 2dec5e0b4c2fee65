#include "model/algorithms/Algorithm.h"

#include <array>

namespace irloom::algorithms {

std::vector<std::string> orderNames() {
    return {"reverse-postorder", "postorder", "text", "reverse-text"};
}

std::span<const Algorithm* const> allAlgorithms() {
    static constexpr std::array all{&dominators,
                                    &frontiers,
                                    &ssaConstruction,
                                    &ssaDestruction,
                                    &liveVariables,
                                    &reachingDefinitions,
                                    &availableExpressions,
                                    &constantPropagation,
                                    &valueNumbering,
                                    &deadCode,
                                    &colouring,
                                    &linearScan};
    return all;
}

std::vector<std::string> algorithmNames() {
    std::vector<std::string> names;
    for (const Algorithm* each : allAlgorithms())
        names.emplace_back(each->name);
    return names;
}

const Algorithm* algorithmNamed(std::string_view name) {
    for (const Algorithm* each : allAlgorithms())
        if (each->name == name)
            return each;
    return nullptr;
}

} // namespace irloom::algorithms

#include "model/core/NearNames.h"

#include <algorithm>
#include <set>

namespace irloom {

std::vector<std::string> nearNames(llvm::StringRef word, const std::vector<std::string>& candidates) {
    const unsigned most = word.size() <= 4 ? 1 : 2;
    std::set<std::pair<unsigned, std::string>> ranked;
    for (const std::string& candidate : candidates) {
        const bool isSwap =
            word.size() <= 8 && std::ranges::is_permutation(word, candidate) && word.edit_distance(candidate) <= 2;
        const unsigned distance =
            std::min(word.edit_distance_insensitive(candidate, true, most), isSwap ? 1 : most + 1);
        if (distance <= most && candidate != word)
            ranked.emplace(distance, candidate);
    }
    std::vector<std::string> names;
    for (const auto& [distance, name] : ranked)
        if (names.size() < 3 && distance == ranked.begin()->first)
            names.push_back(name);
    return names;
}

} // namespace irloom

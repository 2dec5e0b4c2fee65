#include "codegen/worker/prove/encoding/Trace.h"

namespace irloom::prove {

void State::merge(const State& other) {
    for (auto entry = values.begin(); entry != values.end();) {
        const auto current = entry++;
        const auto found = other.values.find(current->first);
        if (found == other.values.end())
            values.erase(current);
        else if (found->second != current->second)
            current->second = std::make_shared<const Lanes>(choose(reached, *current->second, *found->second));
    }
    heap = choose(reached, heap, other.heap);
    effectCount = choose(reached, effectCount, other.effectCount);
    epoch = choose(reached, epoch, other.epoch);
    reached = either(reached, other.reached);
}

} // namespace irloom::prove

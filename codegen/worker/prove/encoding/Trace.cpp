#include "codegen/worker/prove/encoding/Trace.h"

namespace irloom::prove {

void State::merge(const State& other) {
    values.remove_if([&](const auto& entry) { return !other.values.contains(entry.first); });
    for (auto& [value, lanes] : values) {
        if (const auto& others = other.values.at(value); others != lanes)
            lanes = std::make_shared<const Lanes>(choose(reached, *lanes, *others));
    }
    heap = choose(reached, heap, other.heap);
    effectCount = choose(reached, effectCount, other.effectCount);
    epoch = choose(reached, epoch, other.epoch);
    reached = either(reached, other.reached);
}

} // namespace irloom::prove

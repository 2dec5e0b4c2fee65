#pragma once

#include <functional>

namespace irloom {

class Snapshot;

/// Gives the parts of `fresh`, which has no ids yet, the ids of their counterparts in `old`. Parts are matched by
/// name, then by a diff of their lines, and where lines changed, by their order.
void inheritIds(Snapshot& fresh, const Snapshot& old);

/// The same in portions of a few milliseconds, for a thread that must not be held up. Each call of the result does one,
/// and says whether more are to come. Neither snapshot may change meanwhile.
std::function<bool()> inheritIdsInPortions(Snapshot& fresh, const Snapshot& old);

/// Puts the blocks of `fresh` that have no place where their counterparts stood.
void inheritPlaces(Snapshot& fresh, const Snapshot& old);

} // namespace irloom

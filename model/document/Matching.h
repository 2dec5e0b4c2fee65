#pragma once

namespace irloom {

class Snapshot;

/// Gives the parts of `fresh`, which has no ids yet, the ids of their counterparts in `old`. Parts are matched by
/// name, then by a diff of their lines, and where lines changed, by their order.
void inheritIds(Snapshot& fresh, const Snapshot& old);

/// Puts the blocks of `fresh` that have no place where their counterparts stood.
void inheritPlaces(Snapshot& fresh, const Snapshot& old);

} // namespace irloom

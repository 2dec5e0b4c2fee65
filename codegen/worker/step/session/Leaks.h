#pragma once

#include "codegen/worker/step/machine/Machine.h"

namespace irloom::step {

/// At the end of a run: the heap blocks that nothing points at any more, by the call that made them.
std::vector<Note> leaksOf(const Machine& machine);

} // namespace irloom::step

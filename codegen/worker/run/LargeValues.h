#pragma once

#include "model/core/Snapshot.h"

namespace irloom {

/// Keeps large arrays and structs in memory where they are only loaded, stored and taken apart. As values they take
/// the code generator minutes, and pass the stepper's limit. What replaces an instruction gets its id.
void keepLargeValuesInMemory(Snapshot& snapshot);

} // namespace irloom

#pragma once

#include "model/journal/Edit.h"
#include "tests/model/random/Dice.h"

namespace irloom {

/// An edit of any kind, which may well be refused.
Edit randomEdit(Dice& dice);

using EditMakers = std::vector<Edit (*)(Dice&)>;
/// Of the edits to functions, globals and types.
EditMakers moduleEditMakers();

} // namespace irloom

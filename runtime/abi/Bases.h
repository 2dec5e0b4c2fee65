#pragma once

#include "runtime/abi/TypeInfo.h"

namespace irloom {

/// Moves `object`, which may be null, to its part of the type `base`. Fails unless that is public and unambiguous.
bool convertToBase(const std::type_info& type, const std::type_info& base, void*& object);

} // namespace irloom

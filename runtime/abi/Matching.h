#pragma once

#include "runtime/abi/TypeInfo.h"

namespace irloom {

/// Whether a handler takes the exception at `object`. If so, `object` becomes what `__cxa_begin_catch` gives: the value
/// of a pointer, or the address of anything else.
bool catches(const std::type_info& handler, const std::type_info& thrown, void*& object);

} // namespace irloom

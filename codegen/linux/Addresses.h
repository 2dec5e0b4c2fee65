#pragma once

#include <cstddef>

namespace irloom::host {

/// Zeros that take no memory until they are written. A region that there is already grows, and may move. Null if the
/// system has no room.
void* growRegion(void* region, std::size_t formerSize, std::size_t size);
void releaseRegion(void* region, std::size_t size);
/// Hands whole pages back to the system. They come again as zeros.
void zeroPages(void* start, std::size_t size);

} // namespace irloom::host

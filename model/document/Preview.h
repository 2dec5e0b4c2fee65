#pragma once

#include "model/catalogue/Palette.h"
#include "model/listing/Listing.h"

namespace irloom {

/// How a fresh instruction reads, without its result's name: `sub i32 ▢, ▢`.
Row previewOf(const PaletteItem& item);

} // namespace irloom

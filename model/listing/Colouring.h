#pragma once

#include "model/listing/Listing.h"

namespace irloom {

/// The coloured spans of any one line of IR text. They carry no ids.
std::vector<Span> colour(const QString& line);

} // namespace irloom

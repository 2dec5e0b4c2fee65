#pragma once

#include "codegen/jobs/MemoryPicture.h"

#include <QRectF>

namespace irloom {

/// Where each box stands, given the size of each. The globals and the frames form a column at the left. To the right
/// of it each other box hangs below the first one that points at it, so that a list looks like a list and a tree like a
/// tree. A box of no size takes no room.
std::vector<QRectF> layOutMemory(const std::vector<MemoryBox>& boxes, const std::vector<QSizeF>& sizes);

} // namespace irloom

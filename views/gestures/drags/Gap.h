#pragma once

#include "model/edits/surgery/Operand.h"
#include "views/canvas/scene/BlockItem.h"

namespace irloom {

/// The empty row that shows where a dragged instruction will land. It must not outlive the blocks on show.
class Gap {
public:
    Gap() = default;
    Q_DISABLE_COPY_MOVE(Gap)
    ~Gap() { close(); }

    void open(BlockItem& block, std::size_t before);
    void close();

private:
    BlockItem* m_block = nullptr;
};

/// The line nearest to `wish` before which an instruction may stand: among the phis or below them, and above the end.
std::size_t snapped(const BlockListing& block, std::size_t wish, bool isPhi);
Position positionAt(const BlockListing& block, std::size_t before);

} // namespace irloom

#include "views/gestures/drags/Gap.h"

namespace irloom {

void Gap::open(BlockItem& block, std::size_t before) {
    close();
    m_block = &block;
    block.setGap(before);
}

void Gap::close() {
    if (BlockItem* block = std::exchange(m_block, nullptr))
        block->setGap(std::nullopt);
}

std::size_t snapped(const BlockListing& block, std::size_t wish, bool isPhi) {
    const auto phis =
        static_cast<std::size_t>(std::ranges::find(block.lines, false, &LineListing::isPhi) - block.lines.begin());
    const std::size_t end = block.lines.size() - (block.isOpen() ? 0 : 1);
    return isPhi ? std::min(wish, phis) : std::clamp(wish, phis, end);
}

Position positionAt(const BlockListing& block, std::size_t before) {
    const bool isAtEnd = before >= block.lines.size() || block.lines[before].isTerminator;
    return {block.id, isAtEnd ? InstructionId() : block.lines[before].id};
}

} // namespace irloom

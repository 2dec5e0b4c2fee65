#include "views/gestures/drags/LineDrag.h"

#include "model/edits/InstructionEdits.h"

namespace irloom {

Prospect LineDrag::aim(const Pointer& pointer) {
    const LineListing& line = m_line.listing();
    const QString name = context().nameOf(line.id);
    Prospect idle{.hint = tr("Drop %1 where it should stand").arg(name)};
    if (!pointer.hit.isOnBlock()) {
        m_gap.close();
        return idle;
    }
    BlockItem& block = *scene().block(pointer.hit.block);
    const std::size_t wish = block.geometry().insertionAt(block.mapFromScene(pointer.scene).y());
    const std::size_t before = snapped(block.listing(), wish, line.isPhi);
    m_gap.close();
    if (&block == m_line.block && (before == m_line.index || before == m_line.index + 1))
        return idle;
    const Position position = positionAt(block.listing(), before);
    Prospect prospect =
        propose(MoveInstruction{line.id, position},
                position.before ? tr("Release to move %1 before %2").arg(name, context().nameOf(position.before))
                                : tr("Release to move %1 to the end of %2").arg(name, block.listing().name));
    if (prospect.commit)
        m_gap.open(block, before);
    return prospect;
}

Row LineDrag::cargo() const {
    const LineListing& line = m_line.listing();
    return line.rows[static_cast<std::size_t>(line.firstCodeRow)];
}

} // namespace irloom

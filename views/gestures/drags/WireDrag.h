#pragma once

#include "views/gestures/context/Gesture.h"

#include <map>

namespace irloom {

/// Carries a result, an argument or a global to an operand.
class WireDrag : public Gesture {
public:
    WireDrag(CanvasContext& context, ValueId value);

    Prospect aim(const Pointer& pointer) override;
    Row cargo() const override;
    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;
    void paintForeground(QPainter& painter) const override;

private:
    std::optional<OperandSlot> slotUnder(const Pointer& pointer) const;
    std::optional<OperandSlot> slotAround(InstructionId line, QPointF point) const;
    bool isWrongWayRound(OperandSlot slot) const;
    bool fits(OperandSlot slot) const;
    std::optional<QPointF> source() const;

    ValueId m_value;
    QString m_name;
    QPointF m_end;
    std::optional<OperandSlot> m_target;
    /// Filled as operands come into sight, so a large function costs no more than a small one.
    mutable std::map<OperandSlot, bool> m_fits;
};

} // namespace irloom

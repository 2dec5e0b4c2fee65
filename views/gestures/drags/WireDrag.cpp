#include "views/gestures/drags/WireDrag.h"

#include "model/document/Document.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/flow/Dataflow.h"
#include "model/edits/surgery/Writes.h"
#include "model/query/Choices.h"
#include "views/canvas/widgets/SignatureBar.h"
#include "views/gestures/context/Questions.h"

#include <QPainter>

namespace irloom {

namespace {

/// `[ value, %label ]`, with the comma and the space after it.
TextRange entryAround(const Row& row, std::size_t operand) {
    const int start = row.operands[operand].range.start - 2;
    const auto end = operand + 1 < row.operands.size() ? row.operands[operand + 1].range.start - 2
                                                       : row.text.indexOf(" ]", row.operands[operand].range.end()) + 2;
    return {start, std::max(0, static_cast<int>(end) - start)};
}

/// Back to the operand before. The first has only the opcode there, which is no part of it.
TextRange wordsBefore(const Row& row, std::size_t operand) {
    const TextRange own = row.operands[operand].range;
    const int start = operand == 0 ? own.start : row.operands[operand - 1].range.end();
    return {start, own.end() - start};
}

} // namespace

WireDrag::WireDrag(CanvasContext& context, ValueId value)
    : Gesture(context), m_value(value), m_name(context.nameOf(value)) {}

Prospect WireDrag::aim(const Pointer& pointer) {
    m_end = pointer.scene;
    m_target = slotUnder(pointer);
    if (!m_target)
        return {.hint = tr("Drop %1 on an operand that is lit").arg(m_name)};
    if (const QRectF rect = scene().operandRect(*m_target); fits(*m_target) && !rect.isEmpty())
        m_end = {rect.center().x(), rect.top()};
    if (!fits(*m_target) && !isWrongWayRound(*m_target) &&
        !castsFor(context().document().snapshot(), *m_target, m_value).empty())
        return {
            .hint = tr("This operand is %1, and %2 is not. Release to choose a cast")
                        .arg(typeOf(context().document().snapshot(), *m_target), m_name),
            .commit = [&context = context(), slot = *m_target, value = m_value] { askForCast(context, slot, value); }};
    return propose(SetOperand{*m_target, m_value},
                   tr("Release to use %1 in %2").arg(m_name, context().nameOf(m_target->instruction)));
}

/// A phi's entry counts as its value, and the type before a hole as that hole. Anywhere else on a line is near enough
/// to its first hole that fits, and one of the value's own type comes first.
std::optional<OperandSlot> WireDrag::slotUnder(const Pointer& pointer) const {
    const Hit& hit = pointer.hit;
    if (hit.part == Hit::Part::Operand)
        return hit.operand();
    if (!hit.line)
        return std::nullopt;
    const LineListing& line = scene().line(hit.line).listing();
    const std::optional<OperandSlot> near = slotAround(hit.line, pointer.scene);
    if (ValueId(hit.line) == m_value || (near && line.isPhi))
        return line.isPhi ? near : std::nullopt;
    std::vector<OperandSlot> holes;
    for (const OperandText& operand : operandsOf(line)) {
        if (operand.isHole && operand.slot == near)
            return near;
        if (operand.isHole && fits(operand.slot))
            holes.push_back(operand.slot);
    }
    const Snapshot& snapshot = context().document().snapshot();
    const auto operands = operandsOf(*snapshot.find(hit.line));
    const auto alike = llvm::find_if(
        holes, [&](OperandSlot hole) { return operands[hole.index]->getType() == snapshot.find(m_value)->getType(); });
    return holes.empty() ? std::nullopt : std::optional(alike == holes.end() ? holes.front() : *alike);
}

std::optional<OperandSlot> WireDrag::slotAround(InstructionId line, QPointF point) const {
    const GraphScene::LinePlace place = scene().line(line);
    std::optional<OperandSlot> found;
    place.block->geometry().visitRows(place.index, [&](const Row& row, QPointF origin) {
        for (std::size_t index = 0; index < row.operands.size(); ++index) {
            const TextRange range = place.listing().isPhi ? entryAround(row, index) : wordsBefore(row, index);
            if (scene().code().rectOf(row, range, origin).adjusted(-1, -2, 1, 2).contains(point - place.block->pos()))
                found = {line, row.operands[index].index};
        }
    });
    return found;
}

/// A cast would be no answer to that.
bool WireDrag::isWrongWayRound(OperandSlot slot) const {
    const Snapshot& snapshot = context().document().snapshot();
    const llvm::Value* carried = snapshot.find(m_value);
    return carried && isMisplacedAddress(recipeOf(*snapshot.find(slot.instruction)), slot.index, *carried);
}

bool WireDrag::fits(OperandSlot slot) const {
    const auto [entry, isNew] = m_fits.try_emplace(slot);
    if (isNew)
        entry->second = !context().document().whyNot(SetOperand{slot, m_value});
    return entry->second;
}

Row WireDrag::cargo() const {
    return uniformRow(m_name, m_name.startsWith(u'@') ? TokenKind::Global : TokenKind::Local);
}

void WireDrag::paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const {
    block.visitRows(line, [&](const Row& row, QPointF origin) {
        for (const SlotRange& operand : row.operands) {
            const OperandSlot slot{block.listing().lines[line].id, operand.index};
            const QRectF rect = scene().code().rectOf(row, operand.range, origin);
            if (!rect.isEmpty() && fits(slot))
                paintPatch(painter, rect, theme().graph.legalTarget, slot == m_target ? theme().success : QColor());
            else if (slot == m_target)
                paintPatch(painter, rect, translucent(theme().error, 0.1F), theme().error);
        }
    });
}

std::optional<QPointF> WireDrag::source() const {
    if (const QRectF result = scene().resultRect(m_value.as<InstructionId>()); !result.isEmpty())
        return QPointF(result.center().x(), result.bottom());
    const SignatureBar& bar = context().signatureBar();
    if (const QRectF argument = bar.rectOf(m_value); !argument.isEmpty())
        return context().view().toScene(bar.mapToGlobal(argument.center()));
    return std::nullopt;
}

void WireDrag::paintForeground(QPainter& painter) const {
    const std::optional<QPointF> start = source();
    if (!start)
        return;
    const QPointF slack(0, std::clamp(QLineF(*start, m_end).length() / 3, 8.0, 60.0));
    QPainterPath wire(*start);
    wire.cubicTo(*start + slack, m_end - slack, m_end);
    painter.strokePath(wire, QPen(translucent(theme().accent, 0.8F), 1.8, Qt::SolidLine, Qt::RoundCap));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accent);
    painter.drawEllipse(*start, 3, 3);
    painter.drawEllipse(m_end, 3, 3);
}

} // namespace irloom

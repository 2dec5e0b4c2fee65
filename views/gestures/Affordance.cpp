#include "views/gestures/Affordance.h"

#include <QCoreApplication>

namespace irloom {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Affordance)
};

} // namespace

Affordance affordanceOf(const Hit& hit) {
    switch (hit.part) {
    case Hit::Part::Nothing:
        if (!hit.value)
            break;
        [[fallthrough]];
    case Hit::Part::Result:
        return {Qt::OpenHandCursor, Words::tr("Drag this value onto an operand   ·   Double-click renames it")};
    case Hit::Part::Header:
        return {Qt::SizeAllCursor, Words::tr("Drag to move the block   ·   Double-click renames it")};
    case Hit::Part::Toggle:
        return {Qt::PointingHandCursor, Words::tr("Click to collapse the block to its name, or to expand it")};
    case Hit::Part::Body:
        break;
    case Hit::Part::Line:
        return {Qt::ArrowCursor,
                Words::tr("Drag to move the instruction   ·   Double-click to type it   ·   Right-click for more")};
    case Hit::Part::Operand:
        return {Qt::PointingHandCursor, Words::tr("Click to choose a value or type a constant")};
    case Hit::Part::Successor:
        return {Qt::PointingHandCursor, Words::tr("Click to choose where this branches to")};
    case Hit::Part::Port:
    case Hit::Part::OpenPort:
        return {Qt::CrossCursor, Words::tr("Drag to a block to branch there, or to empty canvas for a new block")};
    case Hit::Part::Edge:
        return {Qt::PointingHandCursor,
                Words::tr("Click and press Delete to remove the edge   ·   Drag its arrow to retarget it")};
    case Hit::Part::EdgeEnd:
        return {Qt::PointingHandCursor, Words::tr("Drag the arrow to another block")};
    }
    return {};
}

Affordance affordanceOfOpcode() {
    return {Qt::PointingHandCursor, Words::tr("Click to choose another operation   ·   Double-click to type the line")};
}

} // namespace irloom

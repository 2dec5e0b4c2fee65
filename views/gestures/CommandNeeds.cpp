#include "views/gestures/CommandNeeds.h"

namespace irloom {

QString needOf(CanvasActions::Command command) {
    using enum CanvasActions::Command;
    switch (command) {
    case AddBlock:
    case SelectAll:
    case Retype:
    case TypeBelow:
    case Comment:
    case Paste:
    case ZoomIn:
    case ZoomOut:
    case ActualSize:
    case Fit:
        return CanvasActions::tr("a function on show");
    case Tidy:
        return CanvasActions::tr("a block that you have moved");
    case Rename:
        return CanvasActions::tr("a selected value or block");
    case Delete:
    case Cut:
    case Copy:
        return CanvasActions::tr("a selection");
    case ChooseOperand:
        return CanvasActions::tr("a selected line with operands");
    case AddOperand:
        return CanvasActions::tr("a selected line that takes more operands");
    case ChooseSuccessor:
    case SelectEdge:
        return CanvasActions::tr("a selected block that branches");
    case Splice:
        return CanvasActions::tr("a selected edge");
    case SplitEdge:
        return CanvasActions::tr("a selected edge that can be split");
    case MoveUp:
    case MoveDown:
        return CanvasActions::tr("a selected block, or a line but its last");
    case MoveToBlock:
        return CanvasActions::tr("a selected line that ends no block");
    case SplitBlock:
        return CanvasActions::tr("a selected line that can start a block");
    case MergeBlock:
        return CanvasActions::tr("a selected block that can join its successor");
    case DuplicateBlock:
        return CanvasActions::tr("a selected block that can be copied");
    case MakeEntry:
        return CanvasActions::tr("a selected block that can be the entry");
    case Earlier:
    case Later:
        return CanvasActions::tr("a selected block that can move that way");
    case ReplaceUses:
        return CanvasActions::tr("a selected value with uses to replace");
    case MoveToStack:
        return CanvasActions::tr("a selected value that can be stored");
    case PromoteSlot:
        return CanvasActions::tr("a selected alloca, only loaded and stored");
    case InsertPhis:
        return CanvasActions::tr("a selected result with a use that lacks a phi");
    case ChangeOpcode:
        return CanvasActions::tr("a selected line with another opcode to take");
    case InlineCall:
        return CanvasActions::tr("a selected call that can be inlined");
    case Extract:
    case Collapse:
        return CanvasActions::tr("a selected block");
    case ParameterEarlier:
    case ParameterLater:
        return CanvasActions::tr("a selected parameter that can move that way");
    case RemoveParameter:
        return CanvasActions::tr("a selected parameter that can be removed");
    case CollapseAll:
        return CanvasActions::tr("a block that is expanded");
    case ExpandAll:
        return CanvasActions::tr("a block that is collapsed");
    }
    return {};
}

} // namespace irloom

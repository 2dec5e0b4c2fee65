#pragma once

#include "views/gestures/context/CanvasContext.h"

namespace irloom {

/// Whether there is another opcode or predicate for the line.
bool canChangeOpcode(const CanvasContext& context, InstructionId line);
/// Where the line's opcode is in the scene. Empty if it cannot be changed.
QRectF changeableOpcodeRect(const CanvasContext& context, InstructionId line);
void askForOpcode(CanvasContext& context, InstructionId line);

/// The selected blocks, and those of the selected lines.
std::vector<BlockId> selectedBlocks(const CanvasContext& context);
/// Asks for the name of the new function.
void askToExtract(CanvasContext& context);

} // namespace irloom

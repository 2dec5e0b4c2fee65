#pragma once

#include "model/catalogue/Palette.h"
#include "model/edits/surgery/Operand.h"
#include "views/gestures/context/CanvasContext.h"

namespace irloom {

/// An operand as its line shows it.
struct OperandText {
    OperandSlot slot;
    QString text;
    bool isHole = false;
};

std::vector<OperandText> operandsOf(const LineListing& line);

// Each of these opens a prompt beside what it is about, and makes one edit of the answer.

void askForOperand(CanvasContext& context, OperandSlot slot);
/// First asks which, unless the line has a hole or only one operand.
void askForAnyOperand(CanvasContext& context, const LineListing& line);
void askForSuccessor(CanvasContext& context, EdgeId edge);
/// First asks which port, if the block has several.
void askForAnySuccessor(CanvasContext& context, const BlockListing& block);
void askForName(CanvasContext& context, ValueId value);
void askWhereToMove(CanvasContext& context, InstructionId line);
void askWhatToSplice(CanvasContext& context, EdgeId edge);
void askForReplacement(CanvasContext& context, ValueId value);
void askForCast(CanvasContext& context, OperandSlot slot, ValueId value);
/// Asks only for a callee, or for the types of an intrinsic.
void insertFromPalette(CanvasContext& context, const PaletteItem& item, Position position);

} // namespace irloom

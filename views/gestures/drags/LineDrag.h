#pragma once

#include "views/gestures/context/Gesture.h"
#include "views/gestures/drags/Gap.h"

namespace irloom {

/// Moves an instruction within or between blocks.
class LineDrag : public Gesture {
public:
    LineDrag(CanvasContext& context, InstructionId line) : Gesture(context), m_line(scene().line(line)) {}

    Prospect aim(const Pointer& pointer) override;
    Row cargo() const override;

private:
    GraphScene::LinePlace m_line;
    Gap m_gap;
};

} // namespace irloom

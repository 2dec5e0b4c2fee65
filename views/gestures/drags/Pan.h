#pragma once

#include "views/gestures/context/Gesture.h"

namespace irloom {

/// Drags the paper.
class Pan : public Gesture {
public:
    Pan(CanvasContext& context, QPoint globalPos) : Gesture(context), m_last(globalPos) {}

    Prospect aim(const Pointer& pointer) override {
        context().view().panBy(pointer.global - std::exchange(m_last, pointer.global));
        return {};
    }
    bool scrollsAtRim() const override { return false; }

private:
    QPoint m_last;
};

} // namespace irloom

#pragma once

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "tests/support/CanvasMap.h"
#include "tests/support/Factorial.h"
#include "tests/support/User.h"

#include <gmock/gmock.h>

namespace irloom {

using testing::HasSubstr;
using testing::Not;

inline const std::string factorial = factorialOf("%n", "@factorial(i32 %n, ptr %out)") + "\ndeclare i32 @abs(i32)\n";

/// A canvas in a window of its own, showing `factorial`.
class CanvasFixture : public testing::Test {
protected:
    void SetUp() override {
        QObject::connect(&canvas, &CanvasPane::hinted, [this](const QString& text) { hint = text.toStdString(); });
        QObject::connect(&canvas, &CanvasPane::refused, [this](const QString& text) { refusal = text.toStdString(); });
        canvas.resize(1300, 760);
        document.load(factorial);
        user.activate();
        canvas.setFocus();
    }

    const std::string& ir() const { return document.text(); }
    std::size_t steps() const { return document.undoCount(); }

    void dropFromPalette(Opcode opcode, QPoint point) {
        canvas.beginDrag(paletteItem(opcode));
        canvas.dragTo(point);
        canvas.drop(point);
    }

    std::string hint;
    std::string refusal;
    Document document;
    Selection selection{document};
    Theme theme = Theme::light();
    CanvasPane canvas{document, selection, theme};
    CanvasMap at{canvas};
    User user{canvas};
};

} // namespace irloom

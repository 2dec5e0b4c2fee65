#pragma once

#include "views/canvas/scene/CodePainter.h"

#include <QWidget>

namespace irloom {

/// What follows the pointer in a drag: the thing being carried, and why it cannot land where it is.
class DragChip : public QWidget {
public:
    DragChip(const CodePainter& code, QWidget* parent);

    /// Either may be empty; with both empty the chip hides.
    void showAt(QPoint globalPos, const Row& cargo, const QString& refusal);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const CodePainter& m_code;
    Row m_cargo;
    QString m_refusal;
    QRect m_cargoRect;
    QRect m_refusalRect;
};

} // namespace irloom

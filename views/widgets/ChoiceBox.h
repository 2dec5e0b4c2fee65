#pragma once

#include <QComboBox>

namespace irloom {

/// A list whose entries may be longer than there is room for: the box elides them, and its popup shows them whole.
class ChoiceBox : public QComboBox {
public:
    ChoiceBox();

    void showPopup() override;

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Scrolling past the box must not change the module.
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace irloom

#pragma once

#include "views/algorithms/Player.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QSpinBox;
class QToolButton;

namespace irloom {

/// The controls of the player, the sentence of its step, and its board.
class PlayerPanel : public QWidget {
    Q_OBJECT
public:
    PlayerPanel(Player& player, const Theme& theme);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeOptions();
    QLayout* makeTransport();
    void showAlgorithm();
    void showMoment();
    void fitSentence();

    Player& m_player;
    QComboBox* m_order = nullptr;
    QSpinBox* m_registers = nullptr;
    QToolButton* m_adopt = nullptr;
    QToolButton* m_back = nullptr;
    QToolButton* m_forward = nullptr;
    QSlider* m_slider = nullptr;
    QLabel* m_position = nullptr;
    QLabel* m_sentence;
};

} // namespace irloom

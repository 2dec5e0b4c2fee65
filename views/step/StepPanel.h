#pragma once

#include "views/step/StepActions.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace irloom {

/// The stepper's controls, a slider over the whole run, and the state at the chosen moment.
class StepPanel : public QWidget {
    Q_OBJECT

public:
    StepPanel(Stepper& stepper, StepActions& actions, const Theme& theme, QWidget* parent = nullptr);

private:
    QWidget* makeButtons(StepActions& actions);
    QLayout* makeSliderRow(StepActions& actions);
    void refresh();
    QString status() const;

    Stepper& m_stepper;
    QSlider* m_slider;
    QLabel* m_status;
    QPushButton* m_toOrigin;
};

} // namespace irloom

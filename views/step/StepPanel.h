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
    StepPanel(Stepper& stepper, LinkedFiles& links, StepActions& actions, const Theme& theme,
              QWidget* parent = nullptr);

Q_SIGNALS:
    void noteChosen(const irloom::RunNote& note);

private:
    QWidget* makeButtons(StepActions& actions);
    QLayout* makeSliderRow(StepActions& actions);
    QLayout* makeStateSide(StepActions& actions, const Theme& theme);
    void refresh();
    QString status() const;

    Stepper& m_stepper;
    QSlider* m_slider;
    QLabel* m_status;
    QPushButton* m_toOrigin;
    QPushButton* m_link;
};

} // namespace irloom

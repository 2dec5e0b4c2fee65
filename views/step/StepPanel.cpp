#include "views/step/StepPanel.h"

#include "model/listing/Demangle.h"
#include "views/program/LinkList.h"
#include "views/step/StateTabs.h"
#include "views/widgets/FlowLayout.h"
#include "views/widgets/Labels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSlider>
#include <QToolButton>
#include <QVBoxLayout>

namespace irloom {

StepPanel::StepPanel(Stepper& stepper, LinkedFiles& links, StepActions& actions, const Theme& theme, QWidget* parent)
    : QWidget(parent), m_stepper(stepper), m_slider(new QSlider(Qt::Horizontal)), m_status(plainLabel({})),
      m_toOrigin(new QPushButton(tr("Go to where it arose"))), m_link(makeLinkButton(links, "stepLinkButton")) {
    setObjectName("stepPanel");
    m_status->setObjectName("stepStatus");
    m_toOrigin->setObjectName("toOrigin");
    m_toOrigin->setToolTip(tr("Go back to the instruction that made the poison or read the uninitialised memory"));
    setStyleRole(m_toOrigin, StyleRole::Link);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(10, 2, 6, 0);
    controls->setSpacing(3);
    controls->addWidget(makeButtons(actions));
    controls->addLayout(makeSliderRow(actions));
    controls->addWidget(m_status);
    controls->addWidget(m_toOrigin, 0, Qt::AlignLeft);
    controls->addWidget(m_link, 0, Qt::AlignLeft);

    auto* contents = new QWidget;
    auto* column = new QVBoxLayout(contents);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(controls);
    column->addLayout(makeStateSide(actions, theme), 1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(contents);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->addWidget(scroller);

    connect(m_toOrigin, &QPushButton::clicked, this, [this] { m_stepper.goTo(*m_stepper.view()->endingOrigin); });
    connect(&stepper, &Stepper::changed, this, &StepPanel::refresh);
    refresh();
}

QWidget* StepPanel::makeButtons(StepActions& actions) {
    auto* box = new QWidget;
    box->setStyleSheet("QToolButton { padding: 3px 4px; }");
    auto* flow = new FlowLayout(box, 1);
    for (QAction* action : actions.moves() + actions.others())
        flow->addWidget(buttonFor(*action));
    return box;
}

QLayout* StepPanel::makeSliderRow(StepActions& actions) {
    m_slider->setObjectName("stepSlider");
    m_slider->setAccessibleName(tr("Moment of the run"));
    m_slider->setToolTip(tr("Drag to any moment of the run"));
    connect(m_slider, &QSlider::valueChanged, this, [this](int moment) { m_stepper.goTo(moment); });
    auto* speed = new QComboBox;
    for (const int steps : {1, 3, 10, 60})
        speed->addItem(tr("%1 a second").arg(steps), steps);
    connect(speed, &QComboBox::currentIndexChanged, this,
            [speed, &actions] { actions.setSpeed(speed->currentData().toInt()); });
    speed->setCurrentIndex(1);
    auto* radix = new QComboBox;
    radix->setObjectName("radix");
    radix->addItems({tr("Signed"), tr("Unsigned"), tr("Hex")});
    connect(radix, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_stepper.setRadix(static_cast<Radix>(index)); });
    auto* row = new QHBoxLayout;
    row->addWidget(m_slider, 1);
    for (const auto& [box, name] :
         {std::pair{speed, tr("How fast Play goes")}, {radix, tr("How integers are shown")}}) {
        box->setAccessibleName(name);
        box->setToolTip(name);
        row->addWidget(box);
    }
    return row;
}

QLayout* StepPanel::makeStateSide(StepActions& actions, const Theme& theme) {
    auto* tabs = new StateTabs(m_stepper, theme);
    connect(tabs, &StateTabs::noteChosen, this, &StepPanel::noteChosen);
    tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    tabs->setMinimumHeight(120);
    auto* switchBox = new QWidget;
    switchBox->setContentsMargins(10, 0, 4, 4);
    auto* switches = new FlowLayout(switchBox, 10);
    for (QAction* option : actions.options()) {
        auto* box = new QCheckBox(option->iconText());
        box->setObjectName(option->objectName());
        box->setAccessibleName(option->text());
        box->setToolTip(option->toolTip());
        box->setEnabled(option->isEnabled());
        connect(box, &QCheckBox::toggled, option, &QAction::setChecked);
        connect(option, &QAction::toggled, box, &QCheckBox::setChecked);
        connect(option, &QAction::enabledChanged, box, &QWidget::setEnabled);
        switches->addWidget(box);
    }
    auto* column = new QVBoxLayout;
    column->setSpacing(2);
    column->addWidget(tabs, 1);
    column->addWidget(switchBox);
    return column;
}

void StepPanel::refresh() {
    const auto& view = m_stepper.view();
    const bool hasFailed = view && view->now == view->end && view->ending.outcome != Outcome::Returned;
    const QSignalBlocker blocker(m_slider);
    m_slider->setEnabled(view.has_value());
    m_slider->setMaximum(view ? static_cast<int>(view->end) : 0);
    m_slider->setPageStep(std::max(1, m_slider->maximum() / 20));
    if (view && !m_slider->isSliderDown())
        m_slider->setValue(static_cast<int>(view->now));
    m_status->setText(withSourceNames(status()));
    setStyleRole(m_status, hasFailed ? StyleRole::Error : StyleRole::Muted);
    m_toOrigin->setVisible(hasFailed && view->endingOrigin);
    m_link->setVisible(m_stepper.lacksSymbol());
}

QString StepPanel::status() const {
    const auto& view = m_stepper.view();
    if (!view && m_stepper.isActive())
        return tr("Recording the run…");
    if (!view)
        return (m_stepper.news() + " " +
                tr("Step runs the Run panel's call one instruction at a time, forwards and backwards."))
            .trimmed();
    const QString place = tr("Step %L1 of %L2.").arg(view->now).arg(view->end);
    if (view->now < view->end)
        return view->frames.empty()
                   ? place
                   : place + " " +
                         tr("In %1").arg(
                             withSourceNames(QString::fromStdString(view->frames[m_stepper.frame()].call)).left(200));
    return place + " " +
           QString::fromStdString(view->ending.message.empty() ? "Returned " + view->ending.typedValue()
                                                               : view->ending.message);
}

} // namespace irloom

#include "views/algorithms/PlayerPanel.h"

#include "views/algorithms/BoardView.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace irloom {

namespace {

QToolButton* playerButton(const char* name, const QString& text, const QString& tip, Player& player,
                          void (Player::*act)()) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QToolButton::clicked, &player, act);
    return button;
}

} // namespace

PlayerPanel::PlayerPanel(Player& player, const Theme& theme) : m_player(player), m_sentence(plainLabel({})) {
    setObjectName("algorithmPanel");
    setAccessibleName(tr("Algorithm"));
    setFocusPolicy(Qt::StrongFocus);
    m_sentence->setObjectName("algorithmSentence");
    m_sentence->setAlignment(Qt::AlignTop);
    m_sentence->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 2, 6, 2);
    column->setSpacing(2);
    column->addLayout(makeOptions());
    column->addLayout(makeTransport());
    column->addWidget(m_sentence);
    column->addWidget(new BoardView(player, theme), 1);
    connect(&player, &Player::started, this, &PlayerPanel::showAlgorithm);
    connect(&player, &Player::moved, this, &PlayerPanel::showMoment);
    showAlgorithm();
    showMoment();
}

QLayout* PlayerPanel::makeOptions() {
    m_order = new QComboBox;
    m_order->setObjectName("algorithmOrder");
    m_order->setAccessibleName(tr("Visiting order"));
    m_order->setToolTip(tr("The order in which blocks are taken from the work list"));
    m_order->addItems(
        {tr("Best order"), tr("Reverse postorder"), tr("Postorder"), tr("Text order"), tr("Reverse text order")});
    connect(m_order, &QComboBox::activated, this, [this](int index) {
        m_player.setSettings(
            {m_player.settings().registers,
             index == 0 ? std::nullopt : std::optional(static_cast<algorithms::VisitingOrder>(index - 1))});
        setFocus();
    });
    m_registers = new QSpinBox;
    m_registers->setObjectName("algorithmRegisters");
    m_registers->setAccessibleName(tr("Registers"));
    m_registers->setToolTip(tr("How many registers there are"));
    m_registers->setPrefix("K = ");
    m_registers->setRange(1, algorithms::Settings::mostRegisters);
    m_registers->setValue(static_cast<int>(m_player.settings().registers));
    connect(m_registers, &QSpinBox::valueChanged, this,
            [this](int count) { m_player.setSettings({static_cast<unsigned>(count), m_player.settings().order}); });
    m_adopt = playerButton("algorithmAdopt", tr("Adopt"), tr("Give the function what the whole algorithm leaves of it"),
                           m_player, &Player::adopt);

    QToolButton* close =
        playerButton("algorithmClose", tr("Close"), tr("Go back to editing"), m_player, &Player::close);

    auto* guess = new QCheckBox(tr("Guess first"));
    guess->setObjectName("algorithmGuess");
    guess->setToolTip(tr("Ask a question before each step, and answer it at the next press"));
    guess->setFocusPolicy(Qt::TabFocus);
    connect(guess, &QCheckBox::toggled, &m_player, &Player::setGuessFirst);

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    for (QWidget* each : std::initializer_list<QWidget*>{guess, m_order, m_registers, m_adopt, close})
        row->addWidget(each);
    row->insertStretch(1);
    return row;
}

QLayout* PlayerPanel::makeTransport() {
    m_back = playerButton("algorithmBack", tr("◀ Back"), tr("The step before (Left)"), m_player, &Player::back);
    m_forward =
        playerButton("algorithmNext", tr("Next ▶"), tr("The next step (Right or Space)"), m_player, &Player::forward);
    m_slider = new QSlider(Qt::Horizontal);
    m_slider->setObjectName("algorithmSlider");
    m_slider->setAccessibleName(tr("Step"));
    m_slider->setToolTip(tr("Go to any step"));
    m_slider->setFocusPolicy(Qt::NoFocus);
    connect(m_slider, &QSlider::valueChanged, &m_player, &Player::goTo);
    m_position = plainLabel({}, StyleRole::Muted);
    m_position->setObjectName("algorithmPosition");
    m_position->setWordWrap(false);
    m_position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(m_back);
    row->addWidget(m_forward);
    row->addWidget(m_slider, 1);
    row->addWidget(m_position);
    return row;
}

void PlayerPanel::showAlgorithm() {
    using Family = algorithms::Algorithm::Family;
    const auto is = [algorithm = m_player.algorithm()](Family family) {
        return algorithm && algorithm->family == family;
    };
    m_order->setVisible(is(Family::Dataflow));
    m_registers->setVisible(is(Family::Allocation));
    m_adopt->setVisible(is(Family::Transformation));
}

void PlayerPanel::showMoment() {
    const std::optional<Moment> moment = m_player.moment();
    const QSignalBlocker blocker(m_slider);
    const int last = moment ? static_cast<int>(moment->trace().steps.size()) - 1 : 0;
    m_slider->setRange(0, last);
    m_slider->setValue(moment ? static_cast<int>(moment->index()) : 0);
    m_back->setEnabled(moment && moment->index() > 0);
    m_forward->setEnabled(moment && !moment->state.isAtEnd());
    m_adopt->setEnabled(m_player.canAdopt());
    m_position->setText(moment ? moment->position() : QString());
    m_position->setMinimumWidth(m_position->fontMetrics().horizontalAdvance(tr("%1 of %1 ").arg(last + 1)));
    m_sentence->setText(moment                 ? moment->sentence()
                        : m_player.algorithm() ? m_player.refusal()
                                               : tr("Choose one in the Algorithms menu."));
    fitSentence();
}

/// The same height at every step, so that the board stands still.
void PlayerPanel::fitSentence() {
    m_sentence->setFixedHeight((3 * m_sentence->fontMetrics().lineSpacing()) + 4);
    m_sentence->setToolTip(plainToolTip(m_sentence->text()));
}

void PlayerPanel::resizeEvent(QResizeEvent* /*event*/) {
    fitSentence();
}

void PlayerPanel::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Right:
    case Qt::Key_Space:
    case Qt::Key_PageDown:
        return m_player.forward();
    case Qt::Key_Left:
    case Qt::Key_PageUp:
        return m_player.back();
    case Qt::Key_Home:
        return m_player.goTo(0);
    case Qt::Key_End:
        return m_player.goTo(static_cast<std::size_t>(m_slider->maximum()));
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace irloom

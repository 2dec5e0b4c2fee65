#include "views/navigation/GraphSwitch.h"

#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QToolButton>

namespace irloom {

GraphSwitch::GraphSwitch(const Theme& theme, QWidget* parent) : QWidget(parent), m_buttons(new QButtonGroup(this)) {
    setObjectName("graphSwitch");
    setAttribute(Qt::WA_StyledBackground);
    setThemedStyleSheet(*this, [&theme] {
        return QString("#graphSwitch { background: %1; border-bottom: 1px solid %2; }"
                       "QToolButton { color: %3; padding: 2px 4px; font-size: 12px; }"
                       "QToolButton:checked { color: %4; background: transparent; text-decoration: underline; }")
            .arg(theme.surface.name(), theme.border.name(), theme.mutedText.name(), theme.accent.name());
    });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 8, 1);
    row->setSpacing(2);
    const auto add = [&](GraphKind kind, const QString& name, const QString& text, const QString& tip) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        button->setToolTip(tip);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::NoFocus);
        m_buttons->addButton(button, static_cast<int>(kind));
        row->addWidget(button);
    };
    add(GraphKind::ControlFlow, "showControlFlow", tr("Control flow"), tr("Show the blocks of this function"));
    row->addWidget(plainLabel("·", StyleRole::Muted));
    add(GraphKind::Calls, "showCalls", tr("Call graph"), tr("Show which functions call which"));
    setKind(GraphKind::ControlFlow);
    connect(m_buttons, &QButtonGroup::idClicked, this, [this](int id) { Q_EMIT chosen(static_cast<GraphKind>(id)); });
}

void GraphSwitch::setKind(GraphKind kind) {
    m_buttons->button(static_cast<int>(kind))->setChecked(true);
}

} // namespace irloom

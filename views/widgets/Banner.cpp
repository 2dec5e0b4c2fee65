#include "views/widgets/Banner.h"

#include "views/widgets/Labels.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace irloom {

namespace {

constexpr int mostLines = 10;

} // namespace

Banner::Banner(const Theme& theme, QWidget* parent)
    : QFrame(parent), m_text(plainLabel({})), m_button(new QPushButton) {
    setThemedStyleSheet(*this, [&theme] {
        return QString("irloom--Banner { background: %1; border-bottom: 1px solid %2; }")
            .arg(translucent(theme.warning, 0.12F).name(QColor::HexArgb), theme.border.name());
    });
    m_text->setObjectName("bannerText");
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_button->setObjectName("bannerAction");
    auto* dismiss = new QPushButton(tr("Dismiss"));
    m_button->setAccessibleName(tr("Act on this notice"));
    m_button->setToolTip(m_button->accessibleName());
    dismiss->setToolTip(tr("Hide this notice, and change nothing"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 6, 8, 6);
    row->addWidget(m_text, 1);
    row->addWidget(m_button, 0, Qt::AlignTop);
    row->addWidget(dismiss, 0, Qt::AlignTop);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_action, {})();
    });
    hide();
}

void Banner::tell(const QString& text, const QString& verb, std::function<void()> action) {
    m_text->setText(text.section('\n', 0, mostLines - 1));
    m_button->setText(verb);
    m_button->setAccessibleName(verb);
    m_button->setVisible(!verb.isEmpty());
    m_action = std::move(action);
    show();
}

} // namespace irloom

#include "views/prove/ProofStrip.h"

#include "model/listing/Demangle.h"
#include "views/prove/ProofSession.h"
#include "views/prove/VerdictLook.h"
#include "views/theme/ApplicationStyle.h"
#include "views/widgets/FlowLayout.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace irloom {

ProofStrip::ProofStrip(Editor& editor, ProofSession& session)
    : m_editor(editor), m_session(session), m_badge(plainLabel({})), m_subject(plainLabel({}, StyleRole::Muted)),
      m_message(plainLabel({})), m_heading(new QHBoxLayout), m_offers(new QWidget) {
    setObjectName("proofStrip");
    setThemedStyleSheet(*this, [&theme = editor.theme()] {
        return QString(
                   "irloom--ProofStrip { background: %1; border-top: 1px solid %2; } QPushButton { padding: 1px 8px; }")
            .arg(theme.window.name(), theme.border.name());
    });
    m_badge->setObjectName("proofBadge");
    m_badge->setWordWrap(false);
    m_subject->setObjectName("proofSubject");
    m_subject->setWordWrap(false);
    m_subject->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_message->setObjectName("proofMessage");
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_message->setMinimumWidth(1);
    m_heading->setSpacing(6);
    m_heading->addWidget(m_badge);
    m_heading->addWidget(m_subject, 1);
    m_goToLine = addButton("goToCulprit", tr("Go to line"), tr("Select the instruction that is at fault"));
    m_step = addButton("stepCounterexample", tr("Step both"), tr("Step both functions on this input, side by side"));
    m_pin = addButton("pinCounterexample", tr("Pin"), tr("Pin this call, and expect the original's result of it"));
    QPushButton* stop = addButton("stopProving", "✕", tr("Stop proving"));
    stop->setAccessibleName(stop->toolTip());
    setStyleRole(stop, StyleRole::Muted);
    (new FlowLayout(m_offers))->setContentsMargins({});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 6, 5);
    column->setSpacing(3);
    column->addLayout(m_heading);
    column->addWidget(m_message);
    column->addWidget(m_offers);
    column->addStretch();

    connect(m_goToLine, &QPushButton::clicked, this, &ProofStrip::culpritRequested);
    connect(m_step, &QPushButton::clicked, this, &ProofStrip::stepRequested);
    connect(m_pin, &QPushButton::clicked, this, &ProofStrip::pinRequested);
    connect(stop, &QPushButton::clicked, this, [&session] { session.proveAgainst(ProofSession::Off()); });
    connect(&session, &ProofSession::changed, this, &ProofStrip::refresh);
    afterThemeChange(*this, [this] { refresh(); });
    hide();
}

QPushButton* ProofStrip::addButton(const QString& name, const QString& text, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    m_heading->addWidget(button);
    return button;
}

void ProofStrip::refresh() {
    if (!m_session.isActive())
        return hide();
    // It keeps its height while it works, so that the graph does not jump at every edit.
    const std::optional<Proof>& proof = m_session.proof();
    setMinimumHeight(!proof && isVisible() ? height() : 0);
    const std::optional<ProofVerdict> verdict = proof ? std::optional(proof->verdict) : std::nullopt;
    const QColor colour = verdictColour(verdict, m_editor.theme());
    m_badge->setText(verdictLabel(verdict));
    m_badge->setToolTip(verdictMeaning(verdict));
    const QString look =
        QString("QLabel { color: %1; background: %2; border-radius: 5px; padding: 2px 8px; font-weight: 600; }")
            .arg(colour.name(), translucent(colour, 0.12F).name(QColor::HexArgb));
    if (look != m_badge->styleSheet())
        m_badge->setStyleSheet(look);
    m_subject->setText(withSourceNames(m_session.subject()));
    m_subject->setToolTip(plainToolTip(m_subject->text()));
    m_message->setText(proof ? withSourceNames(QString::fromStdString(proof->message)) : QString());
    m_message->setVisible(!m_message->text().isEmpty());
    m_goToLine->setVisible(proof && proof->culprit);
    if (proof && proof->culprit)
        m_goToLine->setText(tr("Line %1").arg(proof->culprit.line));
    m_step->setVisible(m_session.hasRunnableCounterexample());
    m_pin->setVisible(m_session.hasRunnableCounterexample());
    showOffers();
    show();
}

void ProofStrip::showOffers() {
    // One of them may be in the middle of its click.
    for (QPushButton* old : m_offers->findChildren<QPushButton*>()) {
        old->hide();
        m_offers->layout()->removeWidget(old);
        old->deleteLater();
    }
    for (const ProofSession::Offer& offer : m_session.offers()) {
        auto* button = new QPushButton(QString(offer.title).replace('&', "&&"));
        button->setObjectName("proofRepair");
        button->setToolTip(tr("After this change the proof goes through"));
        setStyleRole(button, StyleRole::Link);
        connect(button, &QPushButton::clicked, this,
                [this, edit = offer.edit] { m_editor.report(m_editor.applyAndReveal(edit)); });
        m_offers->layout()->addWidget(button);
    }
    m_offers->setVisible(!m_session.offers().empty());
}

} // namespace irloom

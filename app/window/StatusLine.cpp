#include "app/window/StatusLine.h"

#include "model/core/Refusal.h"
#include "views/widgets/Labels.h"

#include <llvm/Config/llvm-config.h>

#include <QLabel>

namespace irloom {

namespace {

constexpr int lingerMilliseconds = 4000;

QStringList verdictOn(const Document& document) {
    if (document.hasUnreadText())
        return {StatusLine::tr("Reading the text…")};
    if (document.textError())
        return {StatusLine::tr("The text has an error")};
    const auto& problems = document.problems();
    const auto errors = std::ranges::count(problems, Severity::Error, &Diagnostic::severity);
    QStringList parts{errors == 0 ? StatusLine::tr("Verifier passes")
                                  : QString::fromStdString(counted(errors, "error"))};
    if (const auto open = std::ranges::count(problems, Code::UnfinishedBlock, &Diagnostic::code))
        parts << QString::fromStdString(counted(open, "unfinished block"));
    if (const auto holes = std::ranges::count(problems, Code::MissingOperand, &Diagnostic::code))
        parts << QString::fromStdString(counted(holes, "unfinished instruction"));
    return parts;
}

} // namespace

StatusLine::StatusLine(const Theme& theme, QWidget* parent)
    : QStatusBar(parent), m_theme(theme), m_message(plainLabel({})), m_verdict(plainLabel({})) {
    setSizeGripEnabled(false);
    m_message->setObjectName("statusMessage");
    m_message->setWordWrap(false);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_verdict->setObjectName("verdict");
    m_verdict->setWordWrap(false);
    addWidget(m_message, 1);
    addPermanentWidget(m_verdict);
    afterThemeChange(*this, [this] { showText(m_message->text(), m_ink); });
    m_linger.setSingleShot(true);
    connect(&m_linger, &QTimer::timeout, this, [this] { showText(m_hint, &Theme::mutedText); });
}

void StatusLine::showHint(const QString& hint) {
    m_hint = hint;
    if (!m_linger.isActive())
        showText(hint, &Theme::mutedText);
}

void StatusLine::showNews(const QString& news) {
    showText(news, &Theme::text);
    m_linger.start(lingerMilliseconds);
}

void StatusLine::showRefusal(const QString& reason) {
    showText(reason, &Theme::error);
    m_linger.start(lingerMilliseconds);
}

void StatusLine::showVerdict(const Document* document) {
    QStringList parts = document ? verdictOn(*document) : QStringList();
    parts << QString("LLVM %1").arg(LLVM_VERSION_MAJOR);
    m_verdict->setText(parts.join("   ·   "));
}

void StatusLine::showText(const QString& text, Ink ink) {
    m_ink = ink;
    if (const QString style = "color: " + (m_theme.*ink).name(); style != m_message->styleSheet())
        m_message->setStyleSheet(style);
    m_message->setText(text);
}

} // namespace irloom

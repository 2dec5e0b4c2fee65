#include "views/editor/TypingReader.h"

namespace irloom {

namespace {

constexpr int typingPauseMilliseconds = 400;

} // namespace

TypingReader::TypingReader(Document& document) : m_document(document) {
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &TypingReader::readNow);
    connect(&document, &Document::changed, this, &TypingReader::followChange);
    connect(&document, &Document::typed, this, [this] {
        m_trial.reset();
        m_pause.start(typingPauseMilliseconds);
    });
}

void TypingReader::readNow() {
    m_pause.stop();
    if (!m_document.hasUnreadText() || m_trial)
        return;
    if (!m_document.trialReader())
        return m_document.readTyped();
    m_trial = m_document.trialReader()->tryReading(
        m_document.text(), [this](TrialResult result) { m_document.readTyped(std::move(result.fatal)); });
}

void TypingReader::whenRead(std::function<void()> then) {
    if (!m_document.hasUnreadText())
        return then();
    m_then = std::move(then);
    readNow();
}

/// Undo and redo can arrive at text that was never read.
void TypingReader::followChange() {
    m_trial.reset();
    if (m_document.hasUnreadText())
        m_pause.start(0);
    else if (m_then)
        QTimer::singleShot(0, this, [this, then = std::exchange(m_then, {})] { whenRead(then); });
}

} // namespace irloom

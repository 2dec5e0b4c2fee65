#include "views/editor/Editor.h"

namespace irloom {

namespace {

constexpr std::size_t largestInstantText = 200'000;
constexpr int pauseMilliseconds = 800;

} // namespace

Refusal refusalOf(llvm::Error error) {
    return error ? Refusal(QString::fromStdString(llvm::toString(std::move(error)))) : std::nullopt;
}

Editor::Editor(Theme theme, QObject* parent) : QObject(parent), m_theme(std::move(theme)) {
    m_textTimer.setSingleShot(true);
    connect(&m_document, &Document::changed, this, &Editor::scheduleText);
    connect(&m_textTimer, &QTimer::timeout, this, [this] {
        m_textSize = m_document.text().size();
        Q_EMIT textSettled();
    });
}

Refusal Editor::apply(const Edit& edit) {
    return refusalOf(m_document.apply(edit).takeError());
}

Refusal Editor::applyAndReveal(const Edit& edit) {
    auto subject = m_document.apply(edit);
    if (subject && *subject)
        m_selection.reveal(*subject);
    return refusalOf(subject.takeError());
}

void Editor::report(const Refusal& refusal) {
    if (refusal)
        Q_EMIT refused(*refusal);
}

void Editor::scheduleText() {
    m_textTimer.start(m_document.hasText() || m_textSize <= largestInstantText ? 0 : pauseMilliseconds);
}

} // namespace irloom

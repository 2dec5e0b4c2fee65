#include "views/text/TextFollower.h"

#include "model/document/Background.h"
#include "views/text/CodeView.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

namespace irloom {

namespace {

/// In characters: about 10 ms of work.
constexpr qsizetype largestPiece = 100'000;
constexpr qsizetype costOfAnyChange = 500;
constexpr qsizetype noBudget = std::numeric_limits<qsizetype>::max();

std::size_t hashOf(const std::string& bytes) {
    return std::hash<std::string>()(bytes);
}

} // namespace

TextFollower::TextFollower(CodeView& view) : m_view(view) {
    connect(&m_slicer, &QTimer::timeout, this, &TextFollower::writeSlice);
}

void TextFollower::show(const std::string& bytes) {
    const std::size_t hash = hashOf(bytes);
    if (!isBehind() && m_known && m_known->hashOfBytes == hash)
        return Q_EMIT caughtUp();
    struct Work {
        QString shown;
        std::string bytes;
        std::vector<Replacement> changes;
    };
    const auto work = std::make_shared<Work>(m_known && !m_slicer.isActive() ? m_known->text : m_view.rawText(), bytes);
    m_known.reset();
    m_slicer.stop();
    m_pending.clear();
    const auto compare = [work] {
        work->changes = changesBetween(work->shown.toStdString(), work->bytes);
        work->shown = shownText(std::exchange(work->bytes, {}));
    };
    const auto write = [this, work, hash] {
        if (m_comparison)
            m_comparison.release()->deleteLater();
        m_known = {std::move(work->shown), hash};
        enqueue(std::exchange(work->changes, {}), 0);
        writeSlice();
    };
    if (std::max<qsizetype>(work->shown.size(), std::ssize(bytes)) <= 2 * largestPiece) {
        m_comparison.reset();
        compare();
        return write();
    }
    m_view.setReadOnly(true);
    m_comparison = std::make_unique<QObject>();
    inBackground(*m_comparison, compare, write);
}

void TextFollower::replaceLines(int firstLine, std::string_view removed, std::string_view added) {
    m_known.reset();
    enqueue(changesBetween(removed, added), m_view.document()->findBlockByNumber(firstLine - 1).position());
    writePending(noBudget);
}

std::optional<std::string> TextFollower::withTyping(const std::string& bytes) {
    QString typed = m_view.rawText();
    const QString before = m_known ? m_known->text : shownText(bytes);
    if (typed == before)
        return std::nullopt;
    std::string changed = withChange(bytes, before, typed);
    m_known = {std::move(typed), hashOf(changed)};
    return changed;
}

void TextFollower::enqueue(const std::vector<Replacement>& changes, qsizetype start) {
    for (const auto& [where, text] : changes) {
        const qsizetype pieces = 1 + (std::max(where.removed, where.added) / largestPiece);
        if (std::min(where.removed, where.added) > largestPiece && !m_scrollToRestore)
            m_scrollToRestore = m_view.verticalScrollBar()->value();
        for (qsizetype piece = 0; piece < pieces; ++piece) {
            const auto shareOf = [&](qsizetype size) {
                return (size * (piece + 1) / pieces) - (size * piece / pieces);
            };
            const qsizetype done = where.added * piece / pieces;
            m_pending.emplace_back(Difference{start + where.start + done, shareOf(where.removed), shareOf(where.added)},
                                   text.mid(done, shareOf(where.added)));
        }
        start += where.added - where.removed;
    }
}

void TextFollower::writePending(qsizetype budget) {
    const QScopedValueRollback writing(m_isWriting, true);
    QScrollBar& bar = *m_view.verticalScrollBar();
    const bool wasEmpty = m_view.document()->isEmpty();
    const int top = bar.value();
    const QTextCursor topLine(m_view.document()->findBlockByNumber(top));
    for (; !m_pending.empty() && budget > 0; m_pending.pop_front()) {
        const auto& [where, text] = m_pending.front();
        QTextCursor cursor(m_view.document());
        cursor.setPosition(static_cast<int>(where.start));
        cursor.setPosition(static_cast<int>(where.start + where.removed), QTextCursor::KeepAnchor);
        cursor.insertText(text);
        budget -= costOfAnyChange + (2 * (where.removed + where.added));
    }
    if (wasEmpty)
        m_view.moveCursor(QTextCursor::Start);
    bar.setValue(m_scrollToRestore.value_or(top == 0 ? 0 : topLine.block().firstLineNumber()));
    if (m_pending.empty())
        m_scrollToRestore.reset();
}

void TextFollower::writeSlice() {
    writePending(largestPiece);
    m_view.setReadOnly(!m_pending.empty());
    if (!m_pending.empty())
        return m_slicer.start(1);
    m_slicer.stop();
    Q_EMIT caughtUp();
}

} // namespace irloom

#include "views/text/TextFollower.h"

#include "model/document/Background.h"
#include "views/text/CodeView.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

#include <cstring>

namespace irloom {

namespace {

/// In characters: about 10 ms of work.
constexpr qsizetype largestPiece = 100'000;
constexpr qsizetype costOfAnyChange = 500;
/// Each moves the rest of the text.
constexpr std::size_t mostChangesOwed = 200;
constexpr qsizetype noBudget = std::numeric_limits<qsizetype>::max();

std::size_t hashOf(const std::string& bytes) {
    return std::hash<std::string>()(bytes);
}

/// Without so many lines above and below. An empty last line counts.
std::string_view linesWithin(std::string_view bytes, int above, int below) {
    std::size_t start = 0;
    for (; above > 0; --above)
        start = bytes.find('\n', start) + 1;
    std::size_t end = bytes.size();
    for (int left = below; left > 0; --left)
        end = static_cast<const char*>(memrchr(bytes.data(), '\n', end)) - bytes.data();
    return bytes.substr(start, end + (below > 0 ? 1 : 0) - start);
}

} // namespace

TextFollower::TextFollower(CodeView& view) : m_view(view) {
    connect(&m_slicer, &QTimer::timeout, this, &TextFollower::writeSlice);
    connect(view.document(), &QTextDocument::contentsChange, this, [this](int position, int /*removed*/, int added) {
        if (m_isWriting)
            return;
        const int after = std::max(0, m_view.document()->characterCount() - 1 - position - added);
        const auto [front, back] = m_untyped.value_or(std::pair(position, after));
        m_untyped = {std::min(front, position), std::min(back, after)};
    });
}

const QString& TextFollower::Known::present() {
    for (const auto& [where, replacement] : std::exchange(since, {}))
        text.replace(where.start, where.removed, replacement);
    return text;
}

TextFollower::Known TextFollower::takeKnown() {
    std::optional<Known> known = std::exchange(m_known, {});
    return known && !m_slicer.isActive() ? std::move(*known) : Known{m_view.rawText()};
}

void TextFollower::show(const std::string& bytes) {
    const std::size_t hash = hashOf(bytes);
    if (!isBehind() && m_hashOfBytes == hash)
        return Q_EMIT caughtUp();
    struct Work {
        Known shown;
        std::string bytes;
        std::vector<Replacement> changes;
    };
    const auto work = std::make_shared<Work>(takeKnown(), bytes);
    m_hashOfBytes = hash;
    m_slicer.stop();
    m_pending.clear();
    const auto compare = [work] {
        work->changes = changesBetween(work->shown.present().toStdString(), work->bytes);
        work->shown = {shownText(std::exchange(work->bytes, {}))};
    };
    const auto write = [this, work] {
        if (m_comparison)
            m_comparison.release()->deleteLater();
        m_known = std::move(work->shown);
        enqueue(std::exchange(work->changes, {}), 0);
        writeSlice();
    };
    if (std::max<qsizetype>(work->shown.text.size(), std::ssize(bytes)) <= 2 * largestPiece) {
        m_comparison.reset();
        compare();
        return write();
    }
    m_view.setReadOnly(true);
    m_comparison = std::make_unique<QObject>();
    inBackground(*m_comparison, compare, write);
}

void TextFollower::replaceLines(int firstLine, std::string_view removed, std::string_view added) {
    enqueue(changesBetween(removed, added), m_view.document()->findBlockByNumber(firstLine - 1).position());
    for (const Replacement& change : m_pending)
        noteChange(change);
    writePending(noBudget);
}

std::optional<std::string> TextFollower::withTyping(const std::string& bytes) {
    if (!m_untyped)
        return std::nullopt;
    const auto [front, back] = *std::exchange(m_untyped, {});
    const QTextDocument& document = *m_view.document();
    // From the line above, which shows how lines end here.
    const QTextBlock first = document.findBlock(std::max(0, document.findBlock(front).position() - 1));
    const QTextBlock last = document.findBlock(document.characterCount() - 1 - back);
    QTextCursor lines(first);
    lines.setPosition(std::min(last.position() + last.length(), document.characterCount() - 1),
                      QTextCursor::KeepAnchor);
    const std::string_view old =
        linesWithin(bytes, first.blockNumber(), document.blockCount() - 1 - last.blockNumber());
    const QString before = shownText(old);
    const QString typed = lines.selectedText().replace(QChar::ParagraphSeparator, '\n');
    if (typed == before)
        return std::nullopt;
    const std::size_t start = old.data() - bytes.data();
    const std::string fresh = withChange(std::string(old), before, typed);
    std::string changed;
    changed.reserve(bytes.size() - old.size() + fresh.size());
    changed.append(bytes, 0, start).append(fresh).append(bytes, start + old.size());
    noteChange({{first.position(), before.size(), typed.size()}, typed});
    m_hashOfBytes = hashOf(changed);
    return changed;
}

void TextFollower::noteChange(const Replacement& change) {
    m_hashOfBytes.reset();
    if (m_known && m_known->since.size() < mostChangesOwed)
        m_known->since.push_back(change);
    else
        m_known.reset();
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

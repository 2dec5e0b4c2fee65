#pragma once

#include "views/text/ShownText.h"

#include <QTimer>

#include <deque>
#include <memory>
#include <optional>

namespace irloom {

class CodeView;

/// Keeps a view showing some bytes. It touches only what differs, so that the cursor, the selection and the scroll
/// position stay with their text.
class TextFollower : public QObject {
    Q_OBJECT

public:
    explicit TextFollower(CodeView& view);

    /// A large text is compared on another thread, and goes in piece by piece. The view is read-only meanwhile.
    void show(const std::string& bytes);
    void replaceLines(int firstLine, std::string_view removed, std::string_view added);
    /// `bytes`, which the view showed until the user typed, with what was typed. Nothing if there is no difference.
    std::optional<std::string> withTyping(const std::string& bytes);

    bool isBehind() const { return m_comparison || m_slicer.isActive(); }
    /// Whether a change to the view's text is this object's doing.
    bool isWriting() const { return m_isWriting; }

Q_SIGNALS:
    /// Ends each `show` that no later one overtook.
    void caughtUp();

private:
    using Replacement = std::pair<Difference, QString>;

    /// The view's text, which a QTextDocument is slow to put together.
    struct Known {
        QString text;
        /// Made in the view, and not yet here.
        std::vector<Replacement> since;

        const QString& present();
    };

    Known takeKnown();
    void noteChange(const Replacement& change);
    void enqueue(const std::vector<Replacement>& changes, qsizetype start);
    void writePending(qsizetype budget);
    void writeSlice();

    CodeView& m_view;
    std::optional<Known> m_known;
    std::optional<std::size_t> m_hashOfBytes;
    /// Deleting it drops the answer of the other thread.
    std::unique_ptr<QObject> m_comparison;
    /// Each counts positions as they are once those before it are made.
    std::deque<Replacement> m_pending;
    /// For a text that is replaced wholesale, and so has no line to stay with.
    std::optional<int> m_scrollToRestore;
    /// How many characters at each end the user has left alone since `withTyping`.
    std::optional<std::pair<int, int>> m_untyped;
    QTimer m_slicer;
    bool m_isWriting = false;
};

} // namespace irloom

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

    /// The whole text, while no splice has changed it.
    struct Known {
        QString text;
        std::size_t hashOfBytes = 0;
    };

    void enqueue(const std::vector<Replacement>& changes, qsizetype start);
    void writePending(qsizetype budget);
    void writeSlice();

    CodeView& m_view;
    std::optional<Known> m_known;
    /// Deleting it drops the answer of the other thread.
    std::unique_ptr<QObject> m_comparison;
    /// Each counts positions as they are once those before it are made.
    std::deque<Replacement> m_pending;
    /// For a text that is replaced wholesale, and so has no line to stay with.
    std::optional<int> m_scrollToRestore;
    QTimer m_slicer;
    bool m_isWriting = false;
};

} // namespace irloom

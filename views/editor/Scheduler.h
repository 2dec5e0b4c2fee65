#pragma once

#include "codegen/client/JobHandle.h"
#include "model/document/Document.h"

#include <QTimer>

class QWidget;

namespace irloom {

class Subscription;

/// Decides, for all work on one document, when it starts and when its result is stale.
///
/// - A change that concerns a subscription outdates it at once, before any view hears of that change. Its job is
///   cancelled, and the answer never comes. Typing counts as a change of the whole module.
/// - Outdated work starts again from the event loop, once for any number of changes: when no typed text is unread, its
///   pane is in sight and, in a large module, the edits have paused.
class Scheduler : public QObject {
public:
    explicit Scheduler(const Document& document);

private:
    friend Subscription;

    void follow(const Change& change);
    void startSoon();
    void startWhatIsDue();

    const Document& m_document;
    std::vector<Subscription*> m_subscriptions;
    QTimer m_pause;
};

/// One piece of work on the current revision of a document. The scheduler outlives it.
class Subscription : public QObject {
public:
    /// Each may be left out.
    struct Terms {
        /// Without it, every change does.
        std::function<bool(const Change&)> isOutdatedBy;
        /// The work had begun, and its result is no longer of the document.
        std::function<void()> outdated;
        /// Without it, the work begins only when the user asks, by `begin`.
        std::function<void()> start;
        /// The work waits while this is out of sight.
        QWidget* pane = nullptr;
    };

    /// For `isOutdatedBy`: any change but of places and comments.
    static bool changesCode(const Change& change) { return change.extent > Change::Extent::Annotations; }

    Subscription(Scheduler& scheduler, Terms terms);
    ~Subscription() override;

    /// The work is of the document as it is now.
    void begin();
    /// The job lasts until the work is outdated.
    void hold(JobHandle job) { m_job = std::move(job); }
    JobHandle& job() { return m_job; }
    /// Outdates the work, because something else is wanted.
    void renew();
    /// Drops the work and its result without a word.
    void end();

    bool isCurrent() const { return m_begunAt.has_value(); }
    /// Whether not even a comment has changed, so that a `Location` in the result holds for the document's text.
    bool isOfThisText() const { return m_begunAt == m_scheduler.m_document.revision(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    friend Scheduler;

    bool isDue() const;

    Scheduler& m_scheduler;
    Terms m_terms;
    std::optional<std::uint64_t> m_begunAt;
    JobHandle m_job;
};

} // namespace irloom

#include "views/editor/Scheduler.h"

#include <QEvent>
#include <QWidget>

namespace irloom {

namespace {

constexpr std::size_t largestInstantText = 200'000;
constexpr int pauseMilliseconds = 800;

} // namespace

Scheduler::Scheduler(const Document& document) : m_document(document) {
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Scheduler::startWhatIsDue);
    connect(&document, &Document::changed, this, &Scheduler::follow);
    connect(&document, &Document::typed, this, [this] { follow({Change::Extent::Module}); });
}

void Scheduler::follow(const Change& change) {
    m_pause.start(m_document.snapshot().text().size() <= largestInstantText ? 0 : pauseMilliseconds);
    for (Subscription* each : m_subscriptions) {
        if (!each->m_terms.isOutdatedBy || each->m_terms.isOutdatedBy(change))
            each->renew();
    }
}

void Scheduler::startSoon() {
    if (!m_pause.isActive())
        m_pause.start(0);
}

void Scheduler::startWhatIsDue() {
    for (Subscription* each : m_subscriptions) {
        if (!m_document.hasUnreadText() && each->isDue()) {
            each->begin();
            each->m_terms.start();
        }
    }
}

Subscription::Subscription(Scheduler& scheduler, Terms terms) : m_scheduler(scheduler), m_terms(std::move(terms)) {
    scheduler.m_subscriptions.push_back(this);
    scheduler.startSoon();
    if (m_terms.pane)
        m_terms.pane->installEventFilter(this);
}

Subscription::~Subscription() {
    std::erase(m_scheduler.m_subscriptions, this);
}

void Subscription::begin() {
    m_job = {};
    m_begunAt = m_scheduler.m_document.revision();
}

void Subscription::renew() {
    const bool hadBegun = isCurrent();
    end();
    m_scheduler.startSoon();
    if (hadBegun && m_terms.outdated)
        m_terms.outdated();
}

void Subscription::end() {
    m_job = {};
    m_begunAt.reset();
}

bool Subscription::isDue() const {
    return !isCurrent() && m_terms.start && (!m_terms.pane || !m_terms.pane->visibleRegion().isEmpty());
}

/// A dock behind another's tab counts as shown. Only painting tells that it has come to the front.
bool Subscription::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint && !isCurrent())
        m_scheduler.startSoon();
    return false;
}

} // namespace irloom

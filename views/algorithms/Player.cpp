#include "views/algorithms/Player.h"

#include "model/algorithms/Explain.h"

namespace irloom {

Player::Player(Editor& editor)
    : m_editor(editor), m_work(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode,
                                                    .outdated = [this] { forget(); },
                                                    .start =
                                                        [this] {
                                                            if (m_algorithm)
                                                                start();
                                                        }}) {
    connect(&editor.selection(), &Selection::functionChanged, this, [this] { m_work.renew(); });
}

void Player::open(const algorithms::Algorithm* algorithm) {
    if (!algorithm && !m_algorithm)
        return;
    m_algorithm = algorithm;
    m_work.begin();
    start();
}

void Player::setSettings(const algorithms::Settings& settings) {
    m_settings = settings;
    open(m_algorithm);
}

void Player::setGuessFirst(bool guessesFirst) {
    m_guessesFirst = guessesFirst;
    if (m_isGuessing)
        forward();
}

std::optional<Moment> Player::moment() const {
    return m_cursor ? std::optional(Moment{*m_cursor, m_isGuessing}) : std::nullopt;
}

void Player::start() {
    m_cursor.reset();
    m_refusal.clear();
    m_isGuessing = false;
    if (m_algorithm && m_editor.document().textError()) {
        m_refusal = tr("First mend the text, which does not parse.");
    } else if (m_algorithm) {
        if (auto explanation =
                algorithms::explain(m_editor.snapshot(), m_editor.selection().function(), *m_algorithm, m_settings)) {
            m_cursor.emplace(explanation->trace);
            m_longestBadge = explanation->trace->longestBadge;
        } else {
            m_refusal = *refusalOf(explanation.takeError());
        }
    }
    Q_EMIT started();
    Q_EMIT moved();
}

void Player::forget() {
    m_cursor.reset();
    m_isGuessing = false;
    if (m_algorithm)
        Q_EMIT moved();
}

void Player::forward() {
    if (!m_cursor || m_cursor->isAtEnd())
        return;
    const algorithms::TraceStep& next = m_cursor->trace().steps[m_cursor->index() + 1];
    if (!m_guessesFirst || m_isGuessing || !m_algorithm->pseudocode[next.line].asks || next.subjectName.empty())
        return goTo(m_cursor->index() + 1);
    m_isGuessing = true;
    Q_EMIT moved();
}

void Player::back() {
    if (m_cursor && moment()->index() > 0)
        goTo(moment()->index() - 1);
}

void Player::goTo(std::size_t step) {
    if (!m_cursor)
        return;
    m_isGuessing = false;
    m_cursor->seek(step);
    Q_EMIT moved();
}

void Player::adopt() {
    if (!canAdopt())
        return;
    const Refusal refusal = m_editor.apply(algorithms::AdoptResult{m_editor.selection().function(), m_algorithm});
    m_editor.report(refusal);
    if (!refusal)
        close();
}

} // namespace irloom

#pragma once

#include "model/algorithms/Algorithm.h"
#include "views/algorithms/Moment.h"
#include "views/editor/Editor.h"

namespace irloom {

/// Plays an algorithm on the function that a document shows, and starts again when that changes.
class Player : public QObject {
    Q_OBJECT
public:
    explicit Player(Editor& editor);

    /// Null while none is open.
    const algorithms::Algorithm* algorithm() const { return m_algorithm; }
    void open(const algorithms::Algorithm* algorithm);
    void close() { open(nullptr); }
    const algorithms::Settings& settings() const { return m_settings; }
    void setSettings(const algorithms::Settings& settings);
    /// Then a step that has a question first shows only that.
    void setGuessFirst(bool guessesFirst);

    /// None if the function is refused, or has just changed.
    std::optional<Moment> moment() const;
    const QString& refusal() const { return m_refusal; }
    /// Of the last trace, so that the graph stands still between an edit and the next.
    std::size_t longestBadge() const { return m_longestBadge; }

    void forward();
    void back();
    void goTo(std::size_t step);

    bool canAdopt() const { return m_cursor && m_cursor->trace().changesFunction; }
    /// Applies the whole transformation as one undo step, and closes.
    void adopt();

Q_SIGNALS:
    /// It was opened or closed, or has another trace.
    void started();
    void moved();

private:
    void start();
    void forget();

    Editor& m_editor;
    const algorithms::Algorithm* m_algorithm = nullptr;
    algorithms::Settings m_settings;
    std::optional<algorithms::TraceCursor> m_cursor;
    QString m_refusal;
    std::size_t m_longestBadge = 0;
    bool m_guessesFirst = false;
    bool m_isGuessing = false;
    Subscription m_work;
};

} // namespace irloom

#pragma once

#include "model/document/Document.h"
#include "model/document/TrialReader.h"

#include <QTimer>

namespace irloom {

/// Has a document read its typed text once the typing pauses, after a trial where a crash does no harm.
class TypingReader : public QObject {
public:
    explicit TypingReader(Document& document);

    /// Does not wait for the pause.
    void readNow();
    /// Calls `then` as soon as no text is unread, which may be at once. It replaces a call that still waits.
    void whenRead(std::function<void()> then);

private:
    void followChange();

    Document& m_document;
    QTimer m_pause;
    /// Of the document's present text: any change cancels it, so no stale reply arrives.
    std::unique_ptr<TrialReader::Trial> m_trial;
    std::function<void()> m_then;
};

} // namespace irloom

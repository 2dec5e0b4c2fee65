#pragma once

#include <QPointer>

namespace irloom {

class Workspace;

/// Qt gives Undo and Redo to any field that has the keyboard. This leaves them to a field only while typing there is
/// the last thing that the user did, and otherwise to the document.
class UndoKeys : public QObject {
public:
    explicit UndoKeys(const Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void forgetTyping() { m_typedIn.clear(); }

    QPointer<QObject> m_typedIn;
};

} // namespace irloom

#pragma once

#include "model/document/TrialReader.h"
#include "model/edits/code/InsertCode.h"
#include "views/gestures/context/CanvasContext.h"

namespace irloom {

class LineEditor;

/// IR text on its way between the canvas and the keyboard or the clipboard. Incoming text is tried in a worker first.
class CodeEntry : public QObject {
    Q_OBJECT

public:
    explicit CodeEntry(CanvasContext& context);

    void retype(InstructionId line);
    /// After each new line the editor goes on to the next, and after a branch to a block that is still unfinished.
    void typeAt(Position position);

    void copy() const;
    void cut();
    void paste();

    /// Below the selected line, or else at the end of the selected block or of the entry block.
    Position positionAtSelection() const;

private:
    using Done = std::function<void(const Prompt::Outcome&)>;

    void insert(const QString& text, InsertCode edit, const Done& done);
    void open(const QRectF& sceneArea, const QString& text);
    void commit(bool goesOn);
    void goOn();
    void close();

    CanvasContext& m_context;
    LineEditor* m_editor;
    std::unique_ptr<TrialReader::Trial> m_trial;
    Position m_position;
    InstructionId m_replaced;
    QString m_initialText;
};

} // namespace irloom

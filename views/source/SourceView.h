#pragma once

#include "codegen/client/Compilation.h"
#include "views/text/CodeView.h"

namespace irloom {

/// C, C++ or the like, with the line of the selection lit and the compiler's messages marked.
class SourceView : public CodeView {
    Q_OBJECT

public:
    explicit SourceView(const Theme& theme);

    /// No line is lit for 0.
    void setLitLine(int line);
    void setMessages(const std::vector<ClangMessage>& messages);
    void goTo(Location place);
    /// Puts the cursor on the line and that at the top, also if the view has yet to get its size.
    void showFrom(int line);

protected:
    /// The cursor's line stays in sight if it was.
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::vector<Span> spansOf(const QString& line) const override;
    QTextCursor cursorAt(Location place) const;
    void showMarks();

    int m_litLine = 0;
    /// Kept at the top until the cursor or the user moves on. 0 for none.
    int m_topLine = 0;
    /// Their cursors follow the typing.
    QList<QTextEdit::ExtraSelection> m_underlines;
};

} // namespace irloom

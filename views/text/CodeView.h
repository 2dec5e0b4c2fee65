#pragma once

#include "model/listing/Listing.h"
#include "views/theme/Theme.h"
#include "views/widgets/WordTip.h"

#include <QPlainTextEdit>

namespace irloom {

/// IR text with line numbers and colours. Only the lines in sight are coloured, so a large text costs no more.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeView(const Theme& theme, QWidget* parent = nullptr);

    /// Unlike `toPlainText`, it keeps no-break spaces.
    QString rawText() const;
    /// Replaces only the part that differs, so that the view stays where it is. A cursor in use follows a small change.
    void showText(const QString& text);
    /// Lines count from 1. Scrolls only if the line is out of sight.
    void goToLine(int line);
    /// Puts the cursor on the line, and that as near the top as it can be.
    void startAtLine(int line);
    /// Scrolls as little as shows these lines, or as many of the first as fit. The cursor stays where it is.
    void revealLines(int first, int last);
    /// Gives these lines, and no others, the background of a selection.
    void markLines(const std::vector<int>& lines);
    /// At a point of the viewport.
    PointedWord wordAt(QPoint point) const;
    int currentLine() const { return textCursor().blockNumber() + 1; }

protected:
    /// It has no history of its own, so it leaves Undo and Redo to the window.
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    const Theme& theme() const { return m_theme; }

private:
    virtual std::vector<Span> spansOf(const QString& line) const;
    void forEachVisibleLine(const std::function<void(QTextBlock&, const QRectF&)>& visit) const;
    void colourLine(QTextBlock& line);
    void placeGutter();
    void paintGutter();

    const Theme& m_theme;
    QWidget* m_gutter;
};

} // namespace irloom

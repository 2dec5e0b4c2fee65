#include "views/text/CodeView.h"

#include "model/listing/Colouring.h"
#include "views/text/ShownText.h"
#include "views/theme/ApplicationStyle.h"
#include "views/theme/SyntaxStyle.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

namespace irloom {

namespace {

constexpr int gutterPadding = 10;
/// The rest of a longer line stays plain.
constexpr int colouredColumns = 2000;

} // namespace

CodeView::CodeView(const Theme& theme, QWidget* parent)
    : QPlainTextEdit(parent), m_theme(theme), m_gutter(new QWidget(this)) {
    QFont font = theme.codeFont;
    font.setPixelSize(12);
    setFont(font);
    setTabStopDistance(QFontMetricsF(font).horizontalAdvance("    "));
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    afterThemeChange(*this, [this] {
        QList<QTextEdit::ExtraSelection> marks = extraSelections();
        for (QTextEdit::ExtraSelection& mark : marks)
            mark.format.setBackground(m_theme.selection);
        setExtraSelections(marks);
    });
    placeGutter();
}

QString CodeView::rawText() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void CodeView::showText(const QString& text) {
    const QString old = rawText();
    if (old == text)
        return;
    const auto [start, removed, added] = differenceOf(old, text);
    const int scroll = verticalScrollBar()->value();
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(start));
    cursor.setPosition(static_cast<int>(start + removed), QTextCursor::KeepAnchor);
    cursor.insertText(text.mid(start, added));
    if (old.isEmpty())
        moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(scroll);
    if (hasFocus() && !old.isEmpty() && !text.sliced(start, added).contains('\n'))
        setTextCursor(cursor);
}

void CodeView::goToLine(int line) {
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid() || line == currentLine())
        return;
    const bool isInSight = viewport()->rect().contains(0, cursorRect(QTextCursor(block)).bottom());
    setTextCursor(QTextCursor(block));
    if (!isInSight)
        centerCursor();
}

void CodeView::startAtLine(int line) {
    moveCursor(QTextCursor::End);
    setTextCursor(QTextCursor(document()->findBlockByNumber(line - 1)));
}

void CodeView::revealLines(int first, int last) {
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(std::min(first - 1, std::max(bar.value(), last - bar.pageStep())));
}

void CodeView::markLines(const std::vector<int>& lines) {
    QTextCharFormat format;
    format.setBackground(m_theme.selection);
    format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> marks;
    for (const int line : lines)
        marks.append({QTextCursor(document()->findBlockByNumber(line - 1)), format});
    setExtraSelections(marks);
}

PointedWord CodeView::wordAt(QPoint point) const {
    const QTextCursor cursor = cursorForPosition(point);
    const QRect caret = cursorRect(cursor);
    if (point.y() > caret.bottom())
        return {};
    return {cursor.block().text(), cursor.positionInBlock() - (point.x() < caret.x() ? 1 : 0)};
}

bool CodeView::event(QEvent* event) {
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!key || (!key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Redo)))
        return QPlainTextEdit::event(event);
    event->ignore();
    return true;
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void CodeView::paintEvent(QPaintEvent* event) {
    forEachVisibleLine([this](QTextBlock& line, const QRectF&) { colourLine(line); });
    QPlainTextEdit::paintEvent(event);
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_gutter || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintGutter();
    return true;
}

std::vector<Span> CodeView::spansOf(const QString& line) const {
    return colour(line);
}

void CodeView::forEachVisibleLine(const std::function<void(QTextBlock&, const QRectF&)>& visit) const {
    QTextBlock line = firstVisibleBlock();
    for (double top = blockBoundingGeometry(line).top() + contentOffset().y();
         line.isValid() && top < viewport()->height(); line = line.next()) {
        const QRectF rect = blockBoundingRect(line).translated(0, top);
        visit(line, rect);
        top = rect.bottom();
    }
}

/// A line's user state is the hash of the text and the theme that it was coloured for.
void CodeView::colourLine(QTextBlock& line) {
    const QString text = line.text().left(colouredColumns);
    const auto state = static_cast<int>(qHash(text, m_theme.text.rgb()) & INT_MAX);
    if (line.userState() == state)
        return;
    line.setUserState(state);
    QList<QTextLayout::FormatRange> formats;
    for (const Span& span : spansOf(text))
        formats.append({span.range.start, span.range.length, formatOf(span.kind, m_theme)});
    line.layout()->setFormats(formats);
    line.layout()->clearLayout();
}

void CodeView::placeGutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + gutterPadding;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(viewport()->x() - width, viewport()->y(), width, viewport()->height());
}

void CodeView::paintGutter() {
    QPainter painter(m_gutter);
    painter.setFont(font());
    painter.setPen(m_theme.faintText);
    forEachVisibleLine([&](const QTextBlock& line, const QRectF& rect) {
        painter.drawText(QRectF(0, rect.top(), m_gutter->width() - (gutterPadding / 2.0), rect.height()),
                         Qt::AlignRight, QString::number(line.blockNumber() + 1));
    });
}

} // namespace irloom

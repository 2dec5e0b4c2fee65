#include "views/passes/stage/DiffText.h"

#include "views/passes/stage/MarkPainting.h"

#include <QScrollBar>

namespace irloom {

namespace {

constexpr int rowHeight = static_cast<int>(CodePainter::rowHeight);
constexpr int margin = 18;
constexpr int indent = 14;
constexpr int rowsOfContext = 3;

bool isIndented(const Row& row) {
    return !row.text.endsWith(':') && !row.text.startsWith(';') && !row.text.startsWith("define ");
}

} // namespace

class DiffText::Column : public Plate {
public:
    Column(const DiffText& text, Side side, const QString& caption)
        : m_text(text), m_side(side), m_caption(uniformRow(caption, TokenKind::Comment)) {}

    QSizeF size() const override {
        return QSizeF(std::ceil(std::max(m_text.m_widest + indent, m_text.m_code.widthOf(m_caption))) + (2 * margin),
                      top + (static_cast<double>(m_text.m_pairs.size()) * rowHeight) + margin);
    }

    void paint(QPainter& painter) override {
        m_text.m_code.paint(painter, m_caption, QPointF(margin, margin / 2.0));
        m_text.paintColumn(painter, QRect(QPoint(0, top), size().toSize()), m_side, {});
    }

private:
    static constexpr int top = margin + rowHeight;

    const DiffText& m_text;
    Side m_side;
    Row m_caption;
};

DiffText::DiffText(const Theme& theme) : m_code(theme) {
    setFrameShape(NoFrame);
    setAccessibleName(tr("The text before and after"));
}

void DiffText::showPairs(std::vector<FunctionDiff::Pair> pairs) {
    m_pairs = std::move(pairs);
    m_widest = 0;
    for (const FunctionDiff::Pair& pair : m_pairs)
        m_widest = std::max({m_widest, m_code.widthOf(pair.before), m_code.widthOf(pair.after)});
    updateRanges();
    const auto isChange = [](const FunctionDiff::Pair& pair) { return pair.mark != Mark::Same; };
    const auto inSight = llvm::ArrayRef(m_pairs).drop_front(verticalScrollBar()->value()).take_front(rowsInSight());
    if (const auto first = llvm::find_if(m_pairs, isChange); first != m_pairs.end() && llvm::none_of(inSight, isChange))
        verticalScrollBar()->setValue(static_cast<int>(first - m_pairs.begin()) - rowsOfContext);
    viewport()->update();
}

std::unique_ptr<Plate> DiffText::plate(Side side, const QString& caption) const {
    return std::make_unique<Column>(*this, side, caption);
}

int DiffText::rowsInSight() const {
    return std::max(1, room().height() / rowHeight);
}

void DiffText::updateRanges() {
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_pairs.size()) - rowsInSight()));
    verticalScrollBar()->setPageStep(rowsInSight());
    const int fitting = (room().width() / 2) - (2 * margin) - indent;
    horizontalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_widest) - fitting));
    horizontalScrollBar()->setPageStep(fitting);
    horizontalScrollBar()->setSingleStep(margin);
}

void DiffText::resizeEvent(QResizeEvent* /*event*/) {
    updateRanges();
}

void DiffText::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), m_code.theme().surface);
    painter.scale(scale(), scale());
    const QRect left(0, 0, room().width() / 2, room().height());
    const QPoint scroll(horizontalScrollBar()->value(), verticalScrollBar()->value());
    paintColumn(painter, left, &FunctionDiff::Pair::before, scroll);
    paintColumn(painter, left.translated(left.width(), 0), &FunctionDiff::Pair::after, scroll);
    painter.setClipping(false);
    painter.fillRect(QRect(left.width(), 0, 1, left.height()), m_code.theme().border);
}

/// `scroll` counts pixels across, and rows down.
void DiffText::paintColumn(QPainter& painter, const QRect& column, Side side, QPoint scroll) const {
    QRect place(column.topLeft(), QSize(column.width(), rowHeight));
    for (const auto& pair :
         llvm::ArrayRef(m_pairs).drop_front(scroll.y()).take_front((column.height() / rowHeight) + 1)) {
        const Row& row = pair.*side;
        painter.setClipRect(place);
        if (row.text.isEmpty())
            painter.fillRect(place, m_code.theme().window);
        else
            paintMark(painter, place, pair.mark, m_code.theme());
        painter.setClipRect(place.adjusted(margin, 0, -2, 0));
        const int shift = margin + (isIndented(row) ? indent : 0) - scroll.x();
        m_code.paint(painter, row, place.topLeft() + QPoint(shift, 0));
        place.translate(0, rowHeight);
    }
}

} // namespace irloom

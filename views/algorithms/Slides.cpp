#include "views/algorithms/Slides.h"

#include "model/algorithms/Algorithm.h"
#include "model/core/Refusal.h"
#include "views/algorithms/Board.h"
#include "views/algorithms/Lighting.h"

namespace irloom {

namespace {

constexpr int slideResolution = 96;
constexpr QSizeF slideSize(1280, 720);
constexpr QRectF headingArea(24, 10, 1232, 38);
/// The graph leaves to the board what it does not need of its width.
constexpr QRectF widestGraphArea(16, 52, 716, 586);
constexpr QRectF narrowestBoardArea(744, 56, 512, 582);
constexpr QRectF sentenceArea(24, 646, 1232, 64);
/// Below this a graph cannot be read from a slide, and the pages follow the steps through it.
constexpr double leastScale = 0.6;
constexpr double followingScale = 0.75;

/// Where a span of `length` must start to hold `from` to `to`, if it moves only when it must and stays within `least`
/// to `most`.
double followed(double start, double length, double from, double to, double least, double most) {
    if (most - least <= length)
        return (least + most - length) / 2;
    if (from < start || std::min(to, from + length) > start + length)
        start = std::min(from, (from + to - length) / 2);
    return std::clamp(start, least, most - length);
}

} // namespace

llvm::Error Slides::checkLength(const algorithms::Trace& trace) {
    return trace.steps.size() > mostPages
               ? refuse("That would be {0} pages, and the limit is {1}. Choose a smaller function.", trace.steps.size(),
                        mostPages)
               : llvm::Error::success();
}

Slides::Slides(std::shared_ptr<const algorithms::Trace> trace, const FunctionListing& listing)
    : m_cursor(std::move(trace)), m_title(QString("%1: %2").arg(m_cursor.trace().algorithm->title, listing.name)) {
    Decoration decoration;
    addLighting(decoration, listing, m_cursor.trace().longestBadge, m_theme, [this] { return Moment{m_cursor}; });
    m_scene.show(listing, std::move(decoration));
    const QRectF whole = m_scene.bounds().adjusted(-8, -8, 8, 8);
    divideRoom(whole.size());
    m_sight.moveCenter({m_scene.blocks().front()->box().center().x(), whole.top()});

    m_buffer.open(QIODevice::WriteOnly);
    m_writer.setTitle(m_title);
    m_writer.setResolution(slideResolution);
    m_writer.setPageSize(QPageSize(slideSize / slideResolution, QPageSize::Inch, {}, QPageSize::ExactMatch));
    m_writer.setPageMargins({});
    m_painter.begin(&m_writer);
    m_painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

/// The board takes the largest type in which all of the state fits at every step. If none does, it has pages.
void Slides::divideRoom(QSizeF graph) {
    constexpr int largestType = 17;
    constexpr int smallestType = 12;
    constexpr int pagedType = 14;
    constexpr int linesOfWholeRow = 16;
    constexpr int linesOfPagedRow = 2;
    constexpr double narrowestGraph = 400;
    const double fitting =
        std::min({1.3, widestGraphArea.width() / graph.width(), widestGraphArea.height() / graph.height()});
    const double scale = fitting < leastScale ? followingScale : fitting;
    const double spare = std::max(0.0, widestGraphArea.width() - std::max(narrowestGraph, graph.width() * scale));
    m_graphArea = widestGraphArea.adjusted(0, 0, -spare, 0);
    m_boardArea = narrowestBoardArea.adjusted(-spare, 0, 0, 0);
    m_sight.setSize(m_graphArea.size() / scale);

    const auto fitsIn = [this](int pixels, int linesOfRow) {
        m_style.pixels = pixels;
        m_layout = wrappedLayout(m_cursor, m_style, m_boardArea.width(), linesOfRow);
        return linesOfBoard(m_cursor.trace(), m_layout) * m_style.lineHeight() <= m_boardArea.height();
    };
    if (!fitsIn(smallestType, linesOfWholeRow))
        return void(fitsIn(pagedType, linesOfPagedRow));
    for (int pixels = largestType; !fitsIn(pixels, linesOfWholeRow);)
        --pixels;
}

bool Slides::addPage() {
    const Moment moment{m_cursor};
    m_painter.fillRect(QRectF({0, 0}, slideSize), m_theme.surface);
    paintHeading(moment);
    paintGraph(moment);
    m_rows = paintBoard(m_painter, m_boardArea, moment, m_style, m_layout);
    paintSentence(moment);
    if (m_cursor.isAtEnd()) {
        m_painter.end();
        return false;
    }
    m_writer.newPage();
    m_cursor.seek(m_cursor.index() + 1);
    return true;
}

QFont Slides::prose(int pixels, bool isBold) const {
    QFont font = m_theme.uiFont;
    font.setPixelSize(pixels);
    font.setBold(isBold);
    return font;
}

void Slides::paintHeading(const Moment& moment) {
    m_painter.setFont(prose(26, true));
    m_painter.setPen(m_theme.text);
    m_painter.drawText(headingArea, Qt::AlignVCenter,
                       m_painter.fontMetrics().elidedText(m_title, Qt::ElideRight, 1050));
    m_painter.setFont(prose(20));
    m_painter.setPen(m_theme.mutedText);
    m_painter.drawText(headingArea, Qt::AlignVCenter | Qt::AlignRight, moment.position());
}

void Slides::paintGraph(const Moment& moment) {
    const QRectF whole = m_scene.bounds().adjusted(-8, -8, 8, 8);
    QRectF subject = m_scene.rectOf(moment.step().subject);
    subject = subject.isEmpty() ? m_sight : subject.adjusted(-8, -8, 8, 8);
    m_sight.moveTo(
        followed(m_sight.left(), m_sight.width(), subject.left(), subject.right(), whole.left(), whole.right()),
        followed(m_sight.top(), m_sight.height(), subject.top(), subject.bottom(), whole.top(), whole.bottom()));
    m_scene.render(&m_painter, m_graphArea, m_sight);
}

void Slides::paintSentence(const Moment& moment) {
    constexpr int flags = Qt::AlignVCenter | Qt::TextWordWrap;
    const QRectF inner = sentenceArea.adjusted(14, 0, -14, 0);
    m_painter.fillRect(sentenceArea, m_theme.selection);
    for (int pixels = 23; pixels > 10; pixels -= 2) {
        m_painter.setFont(prose(pixels));
        if (m_painter.boundingRect(inner, flags, moment.sentence()).height() <= inner.height())
            break;
    }
    m_painter.setPen(m_theme.text);
    m_painter.drawText(inner, flags, moment.sentence());
}

} // namespace irloom

#include "views/pictures/SvgCanvas.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

namespace irloom {

namespace {

QByteArray svgNumber(double value) {
    constexpr double steps = 1000;
    return QByteArray::number(std::round(value * steps) / steps, 'g', 12);
}

QByteArray svgPoint(QPointF point) {
    return svgNumber(point.x()) + ' ' + svgNumber(point.y());
}

/// A comment may hold characters that XML may not.
QByteArray svgText(QString text) {
    text.removeIf([](QChar each) { return each.unicode() < ' ' || each.unicode() >= 0xFFFE; });
    return text.toHtmlEscaped().toUtf8();
}

QByteArray svgAttribute(const QByteArray& name, const QByteArray& value) {
    return ' ' + name + "=\"" + value + '"';
}

/// `role` is fill or stroke.
QByteArray svgPaint(const QByteArray& role, const QColor& colour, double opacity) {
    const double alpha = colour.alphaF() * opacity;
    return svgAttribute(role, colour.name().toLatin1()) +
           (alpha < 1 ? svgAttribute(role + "-opacity", svgNumber(alpha)) : "");
}

QByteArray svgStroke(const QPen& pen, double opacity) {
    const double width = pen.widthF() > 0 ? pen.widthF() : 1;
    QByteArray text = svgPaint("stroke", pen.color(), opacity) + svgAttribute("stroke-width", svgNumber(width));
    if (pen.capStyle() != Qt::SquareCap)
        text += svgAttribute("stroke-linecap", pen.capStyle() == Qt::RoundCap ? "round" : "butt");
    if (pen.joinStyle() != Qt::BevelJoin)
        text += svgAttribute("stroke-linejoin", pen.joinStyle() == Qt::RoundJoin ? "round" : "miter");
    if (pen.isCosmetic())
        text += svgAttribute("vector-effect", "non-scaling-stroke");
    QByteArrayList dashes;
    for (const double length : pen.dashPattern())
        dashes << svgNumber(length * width);
    return dashes.empty() ? text : text + svgAttribute("stroke-dasharray", dashes.join(' '));
}

} // namespace

class SvgCanvas::Engine : public QPaintEngine {
public:
    Engine(QByteArray head, int dotsPerInch, QStringList codeFamilies)
        : QPaintEngine(AllFeatures), m_bytes(std::move(head)), m_dotsPerInch(dotsPerInch),
          m_codeFamilies(std::move(codeFamilies)) {}

    QByteArray take() { return std::move(m_bytes); }

    Type type() const override { return SVG; }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}

    bool end() override {
        m_bytes += "</g>\n</svg>\n";
        return true;
    }

    void drawPath(const QPainterPath& path) override { write(path, true); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList(points, points + count));
        path.setFillRule(mode == WindingMode ? Qt::WindingFill : Qt::OddEvenFill);
        if (mode != PolylineMode)
            path.closeSubpath();
        write(path, mode != PolylineMode);
    }

    void drawTextItem(const QPointF& origin, const QTextItem& item) override {
        const QFont font = item.font();
        enterGroup(font);
        m_bytes += "<text" + svgAttribute("x", svgNumber(origin.x())) + svgAttribute("y", svgNumber(origin.y())) +
                   svgPaint("fill", painter()->pen().color(), painter()->opacity());
        if (font.weight() != QFont::Normal)
            m_bytes += svgAttribute("font-weight", QByteArray::number(font.weight()));
        if (item.text().contains(u' ')) // Not every reader lets this be inherited.
            m_bytes += svgAttribute("xml:space", "preserve");
        if (font.italic())
            m_bytes += svgAttribute("font-style", "italic");
        m_bytes += '>' + svgText(item.text()) + "</text>\n";
    }

private:
    /// The transform and the font change seldom, so elements share a group that has them.
    void enterGroup(const QFont& font) {
        const QTransform to = painter()->combinedTransform();
        const double size = font.pixelSize() > 0 ? font.pixelSize() : font.pointSizeF() * m_dotsPerInch / 72;
        if (to == m_transform && size == m_fontSize && font.family() == m_font.family())
            return;
        m_transform = to;
        m_font = font;
        m_fontSize = size;
        // A reader may lack our code font.
        const QString family = m_codeFamilies.contains(font.family())
                                   ? "JetBrains Mono, DejaVu Sans Mono, Menlo, monospace"
                                   : font.family() + ", sans-serif";
        const QByteArrayList matrix{svgPoint({to.m11(), to.m12()}), svgPoint({to.m21(), to.m22()}),
                                    svgPoint({to.dx(), to.dy()})};
        m_bytes += "</g><g" + svgAttribute("transform", "matrix(" + matrix.join(' ') + ')') +
                   svgAttribute("font-family", svgText(family)) + svgAttribute("font-size", svgNumber(size)) + ">\n";
    }

    void write(const QPainterPath& path, bool mayFill) {
        enterGroup(m_font);
        m_bytes += "<path d=\"";
        for (int i = 0; i < path.elementCount(); ++i) {
            const QPainterPath::Element step = path.elementAt(i);
            m_bytes += (step.isMoveTo() ? 'M' : step.isLineTo() ? 'L' : step.isCurveTo() ? 'C' : ' ') + svgPoint(step);
        }
        m_bytes += '"';
        const QBrush& brush = painter()->brush();
        if (mayFill && brush.style() != Qt::NoBrush)
            m_bytes += svgPaint("fill", brush.color(), painter()->opacity());
        if (path.fillRule() == Qt::WindingFill)
            m_bytes += svgAttribute("fill-rule", "nonzero");
        if (painter()->pen().style() != Qt::NoPen)
            m_bytes += svgStroke(painter()->pen(), painter()->opacity());
        m_bytes += "/>\n";
    }

    QByteArray m_bytes;
    int m_dotsPerInch;
    QStringList m_codeFamilies;
    QTransform m_transform;
    QFont m_font;
    double m_fontSize = 0;
};

SvgCanvas::SvgCanvas(QSize size, int dotsPerInch, const QString& title, QStringList codeFamilies)
    : m_size(size), m_dotsPerInch(dotsPerInch) {
    const QString root = R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%1" height="%2" viewBox="0 0 %1 %2"
 fill="none" fill-rule="evenodd" stroke-linecap="square" stroke-linejoin="bevel">
)";
    m_engine = std::make_unique<Engine>(root.arg(size.width()).arg(size.height()).toUtf8() + "<title>" +
                                            svgText(title) + "</title>\n<desc>Control flow graph</desc>\n<g>",
                                        dotsPerInch, std::move(codeFamilies));
}

SvgCanvas::~SvgCanvas() = default;

QPaintEngine* SvgCanvas::paintEngine() const {
    return m_engine.get();
}

QByteArray SvgCanvas::take() {
    return m_engine->take();
}

int SvgCanvas::metric(PaintDeviceMetric metric) const {
    switch (metric) {
    case PdmWidth:
        return m_size.width();
    case PdmHeight:
        return m_size.height();
    case PdmDpiX:
    case PdmDpiY:
    case PdmPhysicalDpiX:
    case PdmPhysicalDpiY:
        return m_dotsPerInch;
    case PdmDevicePixelRatioScaled:
        return static_cast<int>(devicePixelRatioFScale());
    default:
        return 1;
    }
}

} // namespace irloom

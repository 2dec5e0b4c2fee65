#include "views/pictures/Picture.h"

#include "views/pictures/GraphText.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace irloom {

namespace {

constexpr double margin = 20;
constexpr double titleHeight = CodePainter::rowHeight + 10;
constexpr int dotsPerInch = 96;
constexpr double longestSide = 30'000;
constexpr double mostPixels = 60e6;

QByteArray written(const std::function<void(QIODevice&)>& write) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    write(buffer);
    return buffer.data();
}

} // namespace

std::optional<PictureFormat> pictureFormatOf(const QString& fileName) {
    const qsizetype index =
        QStringList{"svg", "png", "pdf", "dot", "json"}.indexOf(QFileInfo(fileName).suffix().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<PictureFormat>(index));
}

Picture::Picture(FunctionListing listing, const Theme& theme, Decoration decoration, ValueId spotlight)
    : m_listing(std::move(listing)), m_scene(theme) {
    m_scene.show(m_listing, std::move(decoration));
    m_scene.setSpotlight(spotlight);
}

QImage Picture::image() {
    const QSizeF size = area().size();
    const double scale = std::min({2.0, longestSide / std::max(size.width(), size.height()),
                                   std::sqrt(mostPixels / (size.width() * size.height()))});
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(m_scene.theme().surface);
    QPainter painter(&image);
    paint(painter, scale);
    return image;
}

QByteArray Picture::bytes(PictureFormat format) {
    switch (format) {
    case PictureFormat::Svg:
        return svg();
    case PictureFormat::Png:
        return png();
    case PictureFormat::Pdf:
        return pdf();
    case PictureFormat::Dot:
        return dotOf(m_listing);
    case PictureFormat::Json:
        break;
    }
    return jsonOf(m_scene);
}

QRectF Picture::graphArea() const {
    const QRectF graph = m_scene.bounds();
    const double widest = std::max(m_scene.code().widthOf(m_listing.signature),
                                   Legend::leastWidth(m_scene.decoration().legend, m_scene.theme()));
    const double extra = std::max(0.0, widest - graph.width()) / 2;
    return graph.adjusted(-margin - extra, -margin - titleHeight, margin + extra, margin).toAlignedRect();
}

Legend Picture::legend() const {
    return {m_scene.decoration().legend, m_scene.theme(), graphArea().width() - (2 * margin)};
}

QRectF Picture::area() const {
    const double height = legend().height();
    return graphArea().adjusted(0, 0, 0, height > 0 ? height + (margin / 2) : 0);
}

void Picture::paint(QPainter& painter, double scale) {
    const QRectF target({0, 0}, area().size());
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    painter.fillRect(target, m_scene.theme().surface);
    m_scene.code().paint(painter, m_listing.signature, {margin, margin / 2});
    legend().paint(painter, {margin, graphArea().height()});
    m_scene.render(&painter, target, area());
}

QByteArray Picture::svg() {
    QByteArray bytes = written([this](QIODevice& device) {
        QSvgGenerator generator;
        generator.setOutputDevice(&device);
        generator.setResolution(dotsPerInch);
        generator.setSize(area().size().toSize());
        generator.setViewBox(QRectF({0, 0}, area().size()));
        // Qt 6.4 does not escape the title.
        generator.setTitle(m_listing.name.toHtmlEscaped());
        generator.setDescription("Control flow graph");
        QPainter painter(&generator);
        paint(painter, 1);
    });
    // A comment may hold control characters, which XML may not. And a reader may lack our code font.
    bytes.removeIf([](char byte) { return static_cast<unsigned char>(byte) < ' ' && byte != '\n'; });
    for (const QString& family : m_scene.theme().codeFont.families())
        bytes.replace("font-family=\"" + family.toUtf8() + "\"",
                      "font-family=\"JetBrains Mono, DejaVu Sans Mono, Menlo, monospace\"");
    return bytes;
}

QByteArray Picture::png() {
    return written([this](QIODevice& device) { image().save(&device, "PNG"); });
}

QByteArray Picture::pdf() {
    return written([this](QIODevice& device) {
        QPdfWriter writer(&device);
        // Earlier versions limit a page to 200 inches.
        writer.setPdfVersion(QPagedPaintDevice::PdfVersion_1_6);
        writer.setTitle(m_listing.name);
        writer.setResolution(dotsPerInch);
        writer.setPageSize(QPageSize(area().size() / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        QPainter painter(&writer);
        paint(painter, 1);
    });
}

} // namespace irloom

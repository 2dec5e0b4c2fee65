#include "views/pictures/Picture.h"

#include "views/pictures/GraphText.h"
#include "views/pictures/SvgCanvas.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>

namespace irloom {

namespace {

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

Picture::Picture(std::unique_ptr<GraphPlate> graph)
    : m_name(graph->name()), m_theme(graph->scene().theme()), m_graph(&graph->scene()) {
    m_plates.push_back(std::move(graph));
}

Picture::Picture(FunctionListing listing, const Theme& theme, Decoration decoration)
    : Picture(std::make_unique<GraphPlate>(GraphPlate::Contents{std::move(listing), std::move(decoration)}, theme)) {}

Picture::Picture(QString name, Theme theme, std::vector<std::unique_ptr<Plate>> plates)
    : m_name(std::move(name)), m_theme(std::move(theme)), m_plates(std::move(plates)) {}

QImage Picture::image() {
    const QSizeF whole = size();
    const double scale = std::min({2.0, longestSide / std::max(whole.width(), whole.height()),
                                   std::sqrt(mostPixels / (whole.width() * whole.height()))});
    QImage image((whole * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(m_theme.surface);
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
        return dotOf(m_name, *m_graph);
    case PictureFormat::Json:
        break;
    }
    return jsonOf(*m_graph);
}

QSizeF Picture::size() const {
    QSizeF whole(0, 0);
    for (const auto& plate : m_plates)
        whole = {whole.width() + plate->size().width(), std::max(whole.height(), plate->size().height())};
    return whole;
}

void Picture::paint(QPainter& painter, double scale) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    painter.fillRect(QRectF({0, 0}, size()), m_theme.surface);
    for (const auto& plate : m_plates) {
        painter.save();
        plate->paint(painter);
        painter.restore();
        painter.translate(plate->size().width(), 0);
    }
}

QByteArray Picture::svg() {
    SvgCanvas canvas(size().toSize(), dotsPerInch, m_name, m_theme.codeFont.families());
    QPainter painter(&canvas);
    paint(painter, 1);
    painter.end();
    return canvas.take();
}

QByteArray Picture::png() {
    return written([this](QIODevice& device) { image().save(&device, "PNG"); });
}

QByteArray Picture::pdf() {
    return written([this](QIODevice& device) {
        QPdfWriter writer(&device);
        // Earlier versions limit a page to 200 inches.
        writer.setPdfVersion(QPagedPaintDevice::PdfVersion_1_6);
        writer.setTitle(m_name);
        writer.setResolution(dotsPerInch);
        writer.setPageSize(QPageSize(size() / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        QPainter painter(&writer);
        paint(painter, 1);
    });
}

} // namespace irloom

#pragma once

#include "views/pictures/GraphPlate.h"

#include <QImage>

namespace irloom {

enum class PictureFormat : std::uint8_t { Svg, Png, Pdf, Dot, Json };

/// The format that a file name's extension stands for, in either case.
std::optional<PictureFormat> pictureFormatOf(const QString& fileName);

/// A graph, or several plates side by side, as a file. It needs a QApplication, and no display.
class Picture {
public:
    explicit Picture(std::unique_ptr<GraphPlate> graph);
    Picture(FunctionListing listing, const Theme& theme, Decoration decoration = {});
    /// It has no DOT or JSON, which hold one graph.
    Picture(QString name, Theme theme, std::vector<std::unique_ptr<Plate>> plates);

    /// At twice the canvas's size, or smaller where that would be too large to hold.
    QImage image();
    QByteArray bytes(PictureFormat format);

private:
    QSizeF size() const;
    void paint(QPainter& painter, double scale);
    QByteArray svg();
    QByteArray png();
    QByteArray pdf();

    QString m_name;
    Theme m_theme;
    const GraphScene* m_graph = nullptr;
    std::vector<std::unique_ptr<Plate>> m_plates;
};

} // namespace irloom

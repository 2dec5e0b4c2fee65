#pragma once

#include "views/canvas/scene/GraphScene.h"

#include <QImage>

namespace irloom {

enum class PictureFormat : std::uint8_t { Svg, Png, Pdf, Dot, Json };

/// The format that a file name's extension stands for, in either case.
std::optional<PictureFormat> pictureFormatOf(const QString& fileName);

/// A function's graph under its signature and over its legend, laid out and painted as on the canvas. It needs a
/// QApplication, and no display.
class Picture {
public:
    Picture(FunctionListing listing, const Theme& theme, Decoration decoration = {}, ValueId spotlight = {});

    /// At twice the canvas's size, or smaller where that would be too large to hold.
    QImage image();
    QByteArray bytes(PictureFormat format);

private:
    QRectF graphArea() const;
    Legend legend() const;
    QRectF area() const;
    void paint(QPainter& painter, double scale);
    QByteArray svg();
    QByteArray png();
    QByteArray pdf();

    FunctionListing m_listing;
    GraphScene m_scene;
};

} // namespace irloom

#pragma once

#include "views/canvas/scene/GraphScene.h"
#include "views/pictures/Plate.h"

namespace irloom {

/// A graph under its signature and over its legend, laid out and painted as on the canvas.
class GraphPlate : public Plate {
public:
    struct Contents {
        FunctionListing listing;
        Decoration decoration;
        ValueId spotlight;
        std::vector<BlockId> collapsed;
        /// They outlive the plate.
        std::vector<const Layer*> layers;
        /// A line above the signature.
        QString caption;
    };

    GraphPlate(Contents contents, const Theme& theme);

    QSizeF size() const override { return area().size(); }
    void paint(QPainter& painter) override;

    const QString& name() const { return m_listing.name; }
    const GraphScene& scene() const { return m_scene; }

private:
    QRectF graphArea() const;
    Legend legend() const;
    QRectF area() const;

    FunctionListing m_listing;
    std::vector<Row> m_heading;
    GraphScene m_scene;
};

} // namespace irloom

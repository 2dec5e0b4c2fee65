#pragma once

#include "views/canvas/scene/Layer.h"

#include <QGraphicsItem>

namespace irloom {

class BlockItem : public QGraphicsItem {
public:
    static constexpr double cornerRadius = 8;
    enum : int { Type = UserType + 1 };

    /// `code` and `layers` outlive the item.
    BlockItem(const BlockListing& listing, const CodePainter& code, const std::vector<const Layer*>& layers,
              BlockNotes notes = {});

    const BlockShape& geometry() const { return m_shape; }
    const BlockListing& listing() const { return m_shape.listing(); }
    BlockId id() const { return listing().id; }
    /// In the scene, without its ports.
    QRectF box() const { return mapRectToScene(m_shape.rect()); }

    void setListing(const BlockListing& listing, BlockNotes notes = {});
    void setCollapsed(bool collapsed);
    void setGap(std::optional<std::size_t> before);

    int type() const override { return Type; }
    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintFrame(QPainter& painter) const;
    void paintHeader(QPainter& painter, double zoom) const;
    void paintName(QPainter& painter, double magnification, double room) const;
    void paintLines(QPainter& painter, const QRectF& exposed) const;
    void paintBeside(QPainter& painter, std::size_t line) const;
    void paintSketch(QPainter& painter, const QRectF& exposed, double zoom) const;
    void paintGapOrAdvice(QPainter& painter) const;
    void paintPort(QPainter& painter, std::size_t port) const;
    void paintOpenPort(QPainter& painter) const;

    const CodePainter& m_code;
    const Theme& m_theme;
    const std::vector<const Layer*>& m_layers;
    BlockShape m_shape;
};

/// The band of a block's header, with its rounded top corners.
QPainterPath headerPath(const BlockShape& block);
QColor colourOf(PortKind kind, const Theme& theme);

} // namespace irloom

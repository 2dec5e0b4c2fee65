#include "views/pictures/GraphPlate.h"

namespace irloom {

namespace {

constexpr double margin = 20;

} // namespace

GraphPlate::GraphPlate(Contents contents, const Theme& theme)
    : m_listing(std::move(contents.listing)), m_heading{m_listing.signature}, m_scene(theme) {
    if (!contents.caption.isEmpty())
        m_heading.insert(m_heading.begin(), uniformRow(contents.caption, TokenKind::Comment));
    for (const Layer* layer : contents.layers)
        m_scene.addLayer(layer);
    m_scene.show(m_listing, std::move(contents.decoration));
    m_scene.setCollapsed(contents.collapsed, true);
    m_scene.setSpotlight(contents.spotlight);
}

QRectF GraphPlate::graphArea() const {
    const QRectF graph = m_scene.bounds();
    double widest = Legend::leastWidth(m_scene.decoration().legend, m_scene.theme());
    for (const Row& row : m_heading)
        widest = std::max(widest, m_scene.code().widthOf(row));
    const double extra = std::max(0.0, widest - graph.width()) / 2;
    const double headingHeight = (static_cast<double>(m_heading.size()) * CodePainter::rowHeight) + (margin / 2);
    return graph.adjusted(-margin - extra, -margin - headingHeight, margin + extra, margin).toAlignedRect();
}

Legend GraphPlate::legend() const {
    return {m_scene.decoration().legend, m_scene.theme(), graphArea().width() - (2 * margin)};
}

QRectF GraphPlate::area() const {
    const double height = legend().height();
    return graphArea().adjusted(0, 0, 0, height > 0 ? height + (margin / 2) : 0);
}

void GraphPlate::paint(QPainter& painter) {
    QPointF origin(margin, margin / 2);
    for (const Row& row : m_heading) {
        m_scene.code().paint(painter, row, origin);
        origin.ry() += CodePainter::rowHeight;
    }
    legend().paint(painter, {margin, graphArea().height()});
    m_scene.render(&painter, QRectF({0, 0}, size()), area());
}

} // namespace irloom

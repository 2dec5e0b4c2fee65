#include "views/algorithms/Lighting.h"

#include "views/canvas/scene/GraphScene.h"

#include <QPainter>

namespace irloom {

namespace {

class LightingFigure : public Figure {
public:
    LightingFigure(const QFont& font, double room, std::function<std::optional<Moment>()> moment)
        : m_font(font), m_room(room), m_moment(std::move(moment)) {}

    QRectF place(const GraphScene& /*scene*/) override { return {}; }

    void paintOver(QPainter& painter, const GraphScene& scene, const QRectF& area) const override {
        const std::optional<Moment> moment = m_moment();
        if (!moment)
            return;
        painter.save();
        paintLights(painter, scene, *moment);
        painter.setFont(m_font);
        for (const algorithms::TableIndex table : {algorithms::Trace::strikes, algorithms::Trace::badges}) {
            for (const algorithms::RowIndex row : moment->trace().tables[table].rows) {
                const ValueId subject = moment->trace().rows[row].subject;
                if (moment->state.row(row).empty() || !isInSight(scene, subject, area))
                    continue;
                if (table == algorithms::Trace::strikes)
                    paintStrike(painter, scene, subject);
                else
                    paintBadge(painter, scene, subject, QString::fromStdString(moment->state.textOf(row)));
            }
        }
        painter.restore();
    }

private:
    static bool isInSight(const GraphScene& scene, ValueId subject, const QRectF& area) {
        const GraphScene::LinePlace line = scene.line(subject.as<InstructionId>());
        return scene.rectOf(subject).intersects(area) && !(line && line.block->geometry().isCollapsed());
    }

    static void paintLights(QPainter& painter, const GraphScene& scene, const Moment& moment) {
        const Theme& theme = scene.theme();
        const auto frame = [&](ValueId value, const QColor& ink, double width) {
            const QRectF rect = scene.rectOf(value);
            if (rect.isEmpty())
                return;
            const bool isBlock = scene.block(value.as<BlockId>()) != nullptr;
            painter.setPen(QPen(ink, isBlock ? 1.5 * width : width));
            painter.setBrush(translucent(ink, isBlock ? 0.04F : 0.12F));
            painter.drawRoundedRect(isBlock ? rect : rect.adjusted(4, 0, -4, 0), isBlock ? 8 : 4, isBlock ? 8 : 4);
        };
        if (!moment.isGuessing) {
            painter.setPen(QPen(translucent(theme.warning, 0.45F), 9, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
            for (const EdgeId id : moment.step().edges)
                if (const EdgeItem* edge = scene.edge(id))
                    painter.drawPolyline(edge->points());
            for (const ValueId value : moment.step().related)
                frame(value, theme.warning, 1.2);
        }
        frame(moment.step().subject, theme.accent, 2.2);
    }

    void paintStrike(QPainter& painter, const GraphScene& scene, ValueId subject) const {
        const QRectF rect = scene.rectOf(subject);
        painter.fillRect(rect.adjusted(3, 1, -3, -1), translucent(scene.theme().surface, 0.3F));
        painter.setPen(QPen(translucent(scene.theme().error, 0.8F), 1.5));
        const double y = rect.bottom() - (CodePainter::rowHeight / 2);
        if (scene.block(subject.as<BlockId>()))
            painter.drawLine(rect.bottomLeft() + QPointF(4, -4), rect.topRight() + QPointF(-4, 4));
        else
            painter.drawLine(QPointF(rect.left() + 8, y), QPointF(rect.right() - m_room - 8, y));
    }

    void paintBadge(QPainter& painter, const GraphScene& scene, ValueId subject, const QString& whole) const {
        if (whole.isEmpty())
            return;
        const bool isBlock = scene.block(subject.as<BlockId>()) != nullptr;
        const QRectF host = isBlock ? scene.headerRect(subject.as<BlockId>()) : scene.rectOf(subject);
        const QFontMetricsF metrics(m_font);
        const QString text = metrics.elidedText(whole, Qt::ElideRight, isBlock ? host.width() / 2 : m_room - 8);
        QRectF pill(0, 0, metrics.horizontalAdvance(text) + 10, 18);
        pill.moveBottomRight(host.bottomRight() - (isBlock ? QPointF(BlockShape::toggleWidth, 5) : QPointF(7, 2)));
        painter.setPen(QPen(translucent(scene.theme().accent, 0.5F), 1));
        painter.setBrush(scene.theme().surface);
        painter.drawRoundedRect(pill, 5, 5);
        painter.setPen(scene.theme().accent);
        painter.drawText(pill, Qt::AlignCenter | Qt::TextDontClip, text);
    }

    QFont m_font;
    double m_room;
    std::function<std::optional<Moment>()> m_moment;
};

} // namespace

void addLighting(Decoration& decoration, const FunctionListing& listing, std::size_t longestBadge, const Theme& theme,
                 std::function<std::optional<Moment>()> moment) {
    constexpr std::size_t mostCharacters = 14;
    const QFont font = BoardStyle{theme, 13}.font(true);
    const double room = longestBadge == 0 ? 0
                                          : (QFontMetricsF(font).horizontalAdvance('0') *
                                             static_cast<double>(std::min(longestBadge, mostCharacters))) +
                                                14;
    for (const BlockListing& block : listing.blocks)
        decoration.notes[block.id].gutter += room;
    decoration.figures.push_back(std::make_unique<LightingFigure>(font, room, std::move(moment)));
}

} // namespace irloom

#include "views/algorithms/Diagrams.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numbers>
#include <numeric>

namespace irloom {

namespace {

using algorithms::Diagram;
using algorithms::NodeIndex;
using algorithms::NodeLook;

class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const QRectF& area, const Moment& moment, const BoardStyle& style)
        : m_painter(painter), m_area(area), m_moment(moment), m_style(style), m_theme(style.theme),
          m_nodes(moment.trace().diagram.nodes), m_focus(moment.step().node), m_centre(lastFocus()) {
        painter.setFont(style.font());
    }

    void paintTree() {
        std::vector<std::vector<NodeIndex>> children(m_nodes.size());
        std::size_t count = 1;
        for (NodeIndex node = 0; node < m_nodes.size(); ++node) {
            if (m_nodes[node].parent) {
                children[*m_nodes[node].parent].push_back(node);
                ++count;
            }
        }
        TreePlan plan = planTree(children, 0);
        if (plan.places.size() < count) {
            plan = planTree(children, m_nodes[m_centre].parent.value_or(m_centre));
            if (!plan.places.contains(m_centre))
                plan = planTree(children, m_centre);
            notePart(plan.places.size(), count);
        }
        const double column = m_area.width() / plan.leaves;
        const double pitch =
            std::min(2.6 * m_style.lineHeight(), (m_area.height() - nodeHeight()) / std::max(1, plan.depth));
        const auto pointOf = [&](NodeIndex node) {
            return m_area.topLeft() +
                   QPointF(plan.places[node].x() * column, (plan.places[node].y() * pitch) + (nodeHeight() / 2));
        };
        m_painter.setPen(QPen(m_theme.analysis.dominator, 1.5));
        for (const auto& [node, place] : plan.places)
            if (place.y() > 0 && lookOf(node).kind != NodeLook::Kind::Absent)
                m_painter.drawLine(pointOf(node), pointOf(*m_nodes[node].parent));
        for (const auto& [node, place] : plan.places)
            paintNode(node, pointOf(node), column - 4);
    }

    void paintInterference() {
        const auto most = 2 * static_cast<std::size_t>(std::max(1.0, m_area.height() / (nodeHeight() + 1)));
        std::vector<NodeIndex> shown(std::min(most, m_nodes.size()));
        std::iota(shown.begin(), shown.end(), 0);
        if (m_nodes.size() > most) {
            shown = {m_centre};
            for (const Diagram::Node::Neighbour& neighbour : m_nodes[m_centre].neighbours)
                if (shown.size() < most)
                    shown.push_back(neighbour.node);
            std::ranges::sort(shown);
            notePart(shown.size(), m_nodes.size());
        }
        // Round an ellipse, down its right side and up its left, at even heights so that labels do not meet.
        const double widest = m_area.width() / 3.8;
        const std::size_t rows = (shown.size() + 1) / 2;
        std::map<NodeIndex, QPointF> points;
        for (const auto [place, node] : llvm::enumerate(shown)) {
            const bool isRight = place < rows;
            const double height =
                (static_cast<double>(isRight ? place : (2 * rows) - 1 - place) + 0.5) / static_cast<double>(rows);
            const double reach = (m_area.width() - widest) / 2 * std::sin(std::numbers::pi * (0.06 + (0.88 * height)));
            points[node] = {m_area.center().x() + (isRight ? 1 : -1) * std::max(reach, widest / 2),
                            m_area.top() + (height * m_area.height())};
        }
        for (const auto& [node, point] : points) {
            for (const auto& [other, since] : m_nodes[node].neighbours) {
                if (other < node || since > m_moment.state.index() || !points.contains(other))
                    continue;
                const auto isGone = [&](NodeIndex end) {
                    return end != m_focus && lookOf(end).kind == NodeLook::Kind::Faded;
                };
                const bool isLit = node == m_focus || other == m_focus;
                m_painter.setPen(isGone(node) || isGone(other) ? QPen(translucent(m_theme.faintText, 0.2F), 1)
                                 : isLit                       ? QPen(m_theme.accent, 2)
                                                               : QPen(m_theme.mutedText, 1));
                m_painter.drawLine(point, points[other]);
            }
        }
        for (const auto& [node, point] : points)
            paintNode(node, point, widest);
    }

    void paintIntervals() {
        const auto most = static_cast<NodeIndex>(std::max(1.0, m_area.height() / (m_style.pixels + 1)));
        const NodeIndex first = m_centre / most * most;
        const NodeIndex end = std::min(first + most, static_cast<NodeIndex>(m_nodes.size()));
        if (end - first < m_nodes.size())
            notePart(end - first, m_nodes.size());
        unsigned left = ~0U;
        unsigned right = 0;
        for (NodeIndex node = first; node < end; ++node) {
            left = std::min(left, m_nodes[node].start);
            right = std::max(right, m_nodes[node].end + 1);
        }
        const double pitch = std::min(m_style.lineHeight() * 1.3,
                                      m_area.height() / std::min<double>(most, static_cast<double>(m_nodes.size())));
        const double labelWidth = 6.5 * m_style.pixels;
        const double tagWidth = 3.6 * m_style.pixels;
        const auto xOf = [&](unsigned point) {
            return m_area.left() + labelWidth + tagWidth +
                   ((m_area.width() - labelWidth - tagWidth) * (point - left) / (right - left));
        };
        for (NodeIndex node = first; node < end; ++node) {
            const QRectF row(m_area.left(), m_area.top() + ((node - first) * pitch), m_area.width(), pitch);
            if (node == m_focus)
                m_painter.fillRect(row, m_theme.selection);
            const QColor ink = inkOf(node);
            m_painter.setPen(ink);
            m_painter.drawText(row, Qt::AlignVCenter | Qt::TextDontClip,
                               fitted(QString::fromStdString(m_nodes[node].label), labelWidth - 4));
            m_painter.drawText(row.adjusted(labelWidth, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, tagOf(node));
            m_painter.setBrush(lookOf(node).kind == NodeLook::Kind::InRegister ? ink : translucent(ink, 0.12F));
            m_painter.drawRoundedRect(QRectF(QPointF(xOf(m_nodes[node].start), row.top() + (pitch * 0.22)),
                                             QPointF(xOf(m_nodes[node].end + 1), row.bottom() - (pitch * 0.22))),
                                      2, 2);
        }
        if (m_focus) {
            m_painter.setPen(QPen(m_theme.text, 1, Qt::DashLine));
            const double x = xOf(m_nodes[*m_focus].start);
            m_painter.drawLine(QPointF(x, m_area.top()), QPointF(x, m_area.top() + ((end - first) * pitch)));
        }
    }

private:
    /// In columns and levels.
    struct TreePlan {
        std::map<NodeIndex, QPointF> places;
        int leaves = 0;
        int depth = 0;
    };

    /// As much of the tree below `root` as can be read.
    TreePlan planTree(const std::vector<std::vector<NodeIndex>>& children, NodeIndex root) const {
        const int deepest = static_cast<int>((m_area.height() - nodeHeight()) / (nodeHeight() + 4));
        const int mostLeaves = static_cast<int>(m_area.width() / (4.5 * m_style.pixels));
        TreePlan plan;
        const std::function<double(NodeIndex, int)> place = [&](NodeIndex node, int depth) {
            std::vector<double> below;
            for (const NodeIndex child : children[node])
                if (depth < deepest && plan.leaves < mostLeaves)
                    below.push_back(place(child, depth + 1));
            plan.depth = std::max(plan.depth, depth);
            plan.places[node] =
                QPointF(below.empty() ? plan.leaves++ + 0.5 : (below.front() + below.back()) / 2, depth);
            return plan.places[node].x();
        };
        place(root, 0);
        return plan;
    }

    NodeIndex lastFocus() const {
        for (std::size_t step = m_moment.index() + 1; step-- > 0;)
            if (const auto node = m_moment.trace().steps[step].node)
                return *node;
        return 0;
    }

    double nodeHeight() const { return m_style.lineHeight() + 1; }
    NodeLook lookOf(NodeIndex node) const { return m_nodes[node].lookAt(m_moment.state.index()); }
    QString fitted(const QString& text, double width) const {
        return QFontMetricsF(m_style.font()).elidedText(text, Qt::ElideMiddle, width);
    }

    QColor inkOf(NodeIndex node) const {
        const NodeLook look = lookOf(node);
        if (look.kind == NodeLook::Kind::InRegister)
            return inkOfRegister(look.registerNumber, m_theme);
        return look.kind == NodeLook::Kind::Spilled ? m_theme.error
               : look.kind == NodeLook::Kind::Faded ? m_theme.faintText
                                                    : m_theme.text;
    }

    QString tagOf(NodeIndex node) const {
        const NodeLook look = lookOf(node);
        if (look.kind == NodeLook::Kind::InRegister)
            return QString("r%1").arg(look.registerNumber);
        return look.kind == NodeLook::Kind::Spilled ? QObject::tr("spill") : QString();
    }

    void paintNode(NodeIndex node, QPointF centre, double widest) {
        const NodeLook::Kind kind = lookOf(node).kind;
        if (kind == NodeLook::Kind::Absent)
            return;
        const QFontMetricsF metrics(m_style.font());
        const QString tag = tagOf(node).isEmpty() ? QString() : " " + tagOf(node);
        const QString text =
            fitted(QString::fromStdString(m_nodes[node].label), widest - 8 - metrics.horizontalAdvance(tag)) + tag;
        QRectF box(0, 0, metrics.horizontalAdvance(text) + 10, nodeHeight());
        box.moveCenter(centre);
        m_painter.setPen(node == m_focus
                             ? QPen(m_theme.accent, 2.5)
                             : QPen(inkOf(node), 1, kind == NodeLook::Kind::Faded ? Qt::DashLine : Qt::SolidLine));
        m_painter.setBrush(node == m_focus ? m_theme.selection : m_theme.surface);
        m_painter.drawRoundedRect(box, 6, 6);
        m_painter.setPen(inkOf(node));
        m_painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
    }

    void notePart(std::size_t shown, std::size_t all) {
        m_painter.save();
        m_painter.setFont(BoardStyle{m_theme, m_style.pixels * 4 / 5}.font());
        m_painter.setPen(m_theme.mutedText);
        m_painter.drawText(m_area, Qt::AlignRight | Qt::AlignTop, QObject::tr("%1 of %2").arg(shown).arg(all));
        m_painter.restore();
    }

    QPainter& m_painter;
    QRectF m_area;
    const Moment& m_moment;
    const BoardStyle& m_style;
    const Theme& m_theme;
    const std::vector<Diagram::Node>& m_nodes;
    std::optional<NodeIndex> m_focus;
    /// That of the last step that had one.
    NodeIndex m_centre;
};

} // namespace

void paintDiagram(QPainter& painter, const QRectF& area, const Moment& moment, const BoardStyle& style) {
    const Diagram& diagram = moment.trace().diagram;
    if (diagram.nodes.empty() || area.height() < style.lineHeight() + 2)
        return;
    DiagramPainter drawing(painter, area, moment, style);
    if (diagram.kind == Diagram::Kind::Tree)
        drawing.paintTree();
    else if (diagram.kind == Diagram::Kind::Interference)
        drawing.paintInterference();
    else
        drawing.paintIntervals();
}

} // namespace irloom

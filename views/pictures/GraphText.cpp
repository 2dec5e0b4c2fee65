#include "views/pictures/GraphText.h"

#include "model/core/Refusal.h"

#include <llvm/Support/JSON.h>

namespace irloom {

namespace {

/// For a quoted label, in which Graphviz also reads entities.
QString escaped(QString text) {
    return text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
}

/// One quoted string a row, since Graphviz limits their length.
QString labelOf(const BlockShape& shape) {
    const BlockListing& block = shape.listing();
    QStringList rows{block.name + ":"};
    for (const LineListing& line : std::span(block.lines).first(shape.isCollapsed() ? 0 : block.lines.size())) {
        for (const Row& row : line.rows)
            rows << "  " + (CodePainter::isCut(row) ? row.text.left(CodePainter::columnLimit) + "…" : row.text);
    }
    for (QString& row : rows)
        row = '"' + escaped(row) + "\\l\"";
    return rows.join(" +\n    ");
}

} // namespace

QByteArray dotOf(const QString& name, const GraphScene& scene) {
    QString text = "digraph \"" + escaped(name) + "\" {\n  node [shape=box, fontname=monospace];\n";
    for (std::size_t index = 0; index < scene.blocks().size(); ++index) {
        const BlockShape& shape = scene.blocks()[index]->geometry();
        const BlockListing& block = shape.listing();
        text += "  b" + QString::number(index) + " [label=" + labelOf(shape) +
                (block.isOpen() ? ", style=dashed" : "") + "];\n";
        for (const PortListing& port : block.ports)
            text += QString("  b%1 -> b%2").arg(index).arg(port.target) +
                    (port.label.isEmpty() ? "" : " [label=\"" + escaped(port.label) + "\"]") + ";\n";
    }
    return (text + "}\n").toUtf8();
}

QByteArray jsonOf(const GraphScene& scene) {
    llvm::json::Array blocks;
    llvm::json::Array edges;
    for (const BlockItem* block : scene.blocks()) {
        const QRectF box = block->box();
        for (unsigned port = 0; port < block->listing().ports.size(); ++port) {
            llvm::json::Array points;
            for (const QPointF point : scene.edge({block->id(), port})->points())
                points.push_back(llvm::json::Array{point.x(), point.y()});
            edges.push_back(llvm::json::Object{
                {"from", blocks.size()}, {"to", block->listing().ports[port].target}, {"points", std::move(points)}});
        }
        blocks.push_back(llvm::json::Object{{"name", block->listing().name.toStdString()},
                                            {"x", box.x()},
                                            {"y", box.y()},
                                            {"width", box.width()},
                                            {"height", box.height()}});
    }
    const double milliseconds = std::chrono::duration<double, std::milli>(scene.layoutTime()).count();
    const llvm::json::Value graph =
        llvm::json::Object{{"blocks", std::move(blocks)}, {"edges", std::move(edges)}, {"layout_ms", milliseconds}};
    return QByteArray::fromStdString(sentence("{0}\n", graph));
}

} // namespace irloom

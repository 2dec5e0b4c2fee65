#include "views/canvas/widgets/WordTips.h"

#include "model/core/Names.h"
#include "model/document/Document.h"
#include "views/canvas/scene/BlockItem.h"

namespace irloom {

PointedWord wordInRow(const CodePainter& code, const Row& row, QPointF origin, QPointF point,
                      const Snapshot* snapshot) {
    if (point.y() < origin.y() || point.y() >= origin.y() + CodePainter::rowHeight)
        return {};
    for (int column = 0; column < row.text.size(); ++column) {
        const QRectF cell = code.rectOf(row, {column, 1}, origin);
        if (cell.isEmpty() || point.x() < cell.left())
            break;
        if (point.x() > cell.right())
            continue;
        const auto span =
            std::ranges::find_if(row.spans, [&](const Span& each) { return each.range.contains(column); });
        const bool isGlobal = snapshot && span != row.spans.end() && span->kind == TokenKind::Global;
        if (const llvm::Value* global = isGlobal ? snapshot->find(span->value) : nullptr)
            return {QString::fromStdString(nameOf(*global))};
        return {row.text, column};
    }
    return {};
}

void explainWordsOn(CanvasView& view, const Document* document) {
    explainWords(*view.viewport(), document, [&view, document](QPoint pointer) {
        const GraphScene& scene = view.graph();
        const QPointF point = view.mapToScene(pointer);
        PointedWord found;
        const GraphScene::LinePlace line = scene.line(scene.hitAt(point).line);
        if (!line)
            return found;
        line.block->geometry().visitRows(line.index, [&](const Row& row, QPointF origin) {
            if (found.line.isEmpty())
                found = wordInRow(scene.code(), row, origin, point - line.block->pos(),
                                  document ? &document->snapshot() : nullptr);
        });
        return found;
    });
}

} // namespace irloom

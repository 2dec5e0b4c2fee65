#include "views/gestures/context/CanvasContext.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"
#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "views/canvas/widgets/Steadiness.h"

namespace irloom {
namespace {

/// Only its ports make a block wider than this. Its text is at the left.
constexpr double widestText = 1100;
constexpr double freeMargin = 20;
constexpr int freeSearchSteps = 40;

} // namespace

CanvasContext::CanvasContext(Document& document, Selection& selection, GraphScene& scene, CanvasView& view,
                             SignatureBar& bar)
    : m_document(document), m_selection(selection), m_scene(scene), m_view(view), m_signatureBar(bar) {}

std::optional<ValueId> CanvasContext::apply(const Edit& edit) {
    llvm::Expected<ValueId> subject = m_document.apply(edit);
    if (subject)
        return *subject;
    Q_EMIT refused(QString::fromStdString(llvm::toString(subject.takeError())));
    return std::nullopt;
}

void CanvasContext::applyAndShow(const Edit& edit) {
    if (const auto subject = apply(edit))
        show(*subject);
}

Prompt::Outcome CanvasContext::attempt(const Edit& edit) {
    llvm::Expected<ValueId> subject = m_document.apply(edit);
    if (!subject)
        return QString::fromStdString(llvm::toString(subject.takeError()));
    show(*subject);
    return std::nullopt;
}

void CanvasContext::show(ValueId subject) {
    if (m_scene.blockAround(subject) != nullptr)
        m_selection.reveal(subject);
}

void CanvasContext::ask(Prompt::Question question, const QRect& anchor) {
    auto* prompt = new Prompt(std::move(question), theme(), &m_view);
    connect(&m_document, &Document::changed, prompt, &Prompt::close);
    const QPoint middle = m_view.mapToGlobal(m_view.rect().center());
    prompt->openAt(anchor.intersects({m_view.window()->mapToGlobal(QPoint()), m_view.window()->size()})
                       ? anchor
                       : QRect(middle - QPoint(prompt->width() / 2, 0), QSize(1, 1)));
}

void CanvasContext::reveal(ValueId value) {
    if (const GraphScene::LinePlace line = m_scene.line(value.as<InstructionId>()))
        expand(line.block->id());
    QRectF rect = m_scene.rectOf(value);
    if (rect.width() > widestText)
        rect.setWidth(std::min(widestText, m_view.visibleArea().width() / 2));
    const bool isTall = rect.height() > m_view.visibleArea().height();
    m_view.reveal(isTall ? QRectF(rect.topLeft(), QSizeF(rect.width(), BlockShape::headerHeight)) : rect);
}

void CanvasContext::changeSteadily(const std::function<void()>& change) {
    irloom::changeSteadily(m_view, {currentBlock() != nullptr ? currentBlock()->id() : BlockId()}, change);
}

void CanvasContext::setCollapsed(const std::vector<BlockId>& blocks, bool collapsed, Qt::Corner held) {
    const BlockId current = currentBlock() != nullptr ? currentBlock()->id() : BlockId();
    if (collapsed && llvm::is_contained(blocks, current) && m_scene.line(m_selection.current().as<InstructionId>()))
        m_selection.select(current);
    irloom::changeSteadily(m_view, {blocks.size() == 1 ? blocks.front() : current, held},
                           [&] { m_scene.setCollapsed(blocks, collapsed); });
    if (std::ranges::none_of(m_scene.blocks(),
                             [&](const BlockItem* block) { return block->box().intersects(m_view.visibleArea()); })) {
        if (current)
            reveal(current);
        else
            m_view.showStart();
    }
    Q_EMIT collapsedChanged();
}

void CanvasContext::expand(BlockId block) {
    if (const BlockItem* item = m_scene.block(block); item != nullptr && item->geometry().isCollapsed())
        setCollapsed({block}, false);
}

BlockItem* CanvasContext::currentBlock() const {
    const std::optional<EdgeId> edge = m_selection.edge();
    return edge ? m_scene.block(edge->from) : m_scene.blockAround(m_selection.current());
}

QString CanvasContext::nameOf(ValueId value) const {
    const llvm::Value* found = m_document.snapshot().find(value);
    if (found == nullptr)
        return {};
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(found);
    if (instruction != nullptr && instruction->getType()->isVoidTy())
        return instruction->getOpcodeName();
    return QString::fromStdString(irloom::nameOf(*found));
}

Place placeAt(QPointF point) {
    return {qRound(point.x()), qRound(point.y())};
}

QRectF newBlockAt(QPointF point) {
    constexpr QSizeF size = BlockShape::emptySize;
    return {point - QPointF(size.width() / 2, BlockShape::headerHeight / 2), size};
}

QRectF freeRoomNear(const QRectF& wish, const GraphScene& scene) {
    for (int step = 0; step < freeSearchSteps; ++step) {
        for (const QPointF direction : {QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)}) {
            const QRectF room = wish.translated(direction * step * freeMargin);
            const QRectF needed = room.adjusted(-freeMargin, -freeMargin, freeMargin, freeMargin);
            if (std::ranges::none_of(scene.blocks(),
                                     [&](const BlockItem* block) { return block->box().intersects(needed); }))
                return room;
        }
    }
    return wish.translated(scene.bounds().right() + freeMargin - wish.left(), 0);
}

} // namespace irloom

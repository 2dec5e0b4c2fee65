#include "views/gestures/CanvasContext.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"
#include "model/document/Document.h"
#include "model/document/Selection.h"

namespace irloom {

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

void CanvasContext::reveal(ValueId value) const {
    const QRectF rect = m_scene.rectOf(value);
    const bool isTall = rect.height() > m_view.visibleArea().height();
    m_view.reveal(isTall ? QRectF(rect.topLeft(), QSizeF(rect.width(), BlockShape::headerHeight)) : rect);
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

} // namespace irloom

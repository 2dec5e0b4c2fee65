#pragma once

#include "model/journal/Edit.h"
#include "views/canvas/widgets/CanvasView.h"
#include "views/canvas/widgets/Prompt.h"

namespace irloom {

class Document;
class Selection;
class SignatureBar;

/// What gestures and commands work on, and their one way to the document.
class CanvasContext : public QObject {
    Q_OBJECT

public:
    CanvasContext(Document& document, Selection& selection, GraphScene& scene, CanvasView& view, SignatureBar& bar);

    const Document& document() const { return m_document; }
    Selection& selection() const { return m_selection; }
    GraphScene& scene() const { return m_scene; }
    CanvasView& view() const { return m_view; }
    SignatureBar& signatureBar() const { return m_signatureBar; }
    const Theme& theme() const { return m_scene.theme(); }

    /// Applies the edit and returns its subject, or tells why not.
    std::optional<ValueId> apply(const Edit& edit);
    /// Also selects the subject and scrolls to it.
    void applyAndShow(const Edit& edit);
    /// Like `applyAndShow`, but the refusal is the caller's to tell.
    Prompt::Outcome attempt(const Edit& edit);

    /// Opens a prompt at an area of the screen, or at the middle of the view. It closes if the document changes.
    void ask(Prompt::Question question, const QRect& anchor);
    /// Scrolls to a block or a line, and expands the block of a line.
    void reveal(ValueId value);

    /// Runs what may lay the scene out again, and keeps the current block still on the screen.
    void changeSteadily(const std::function<void()>& change);
    /// Collapsing hands the selection from a line to its block.
    void setCollapsed(const std::vector<BlockId>& blocks, bool collapsed, Qt::Corner held = Qt::TopLeftCorner);
    void expand(BlockId block);

    /// The block that holds the current value, or that the selected edge leaves.
    BlockItem* currentBlock() const;
    /// `%sum`, `@main`, or for an instruction with no result its opcode.
    QString nameOf(ValueId value) const;

Q_SIGNALS:
    void hinted(const QString& hint);
    void refused(const QString& reason);
    void collapsedChanged();

private:
    void show(ValueId subject);

    Document& m_document;
    Selection& m_selection;
    GraphScene& m_scene;
    CanvasView& m_view;
    SignatureBar& m_signatureBar;
};

/// The place for a block's corner nearest to `point`.
Place placeAt(QPointF point);
/// Where a new block would stand if the middle of its header were at `point`.
QRectF newBlockAt(QPointF point);
/// `wish`, or a room of its size close by that no block stands in.
QRectF freeRoomNear(const QRectF& wish, const GraphScene& scene);

} // namespace irloom

#pragma once

#include "views/canvas/layers/SelectionLayer.h"
#include "views/widgets/WordTip.h"

#include <QWidget>

namespace irloom {

/// The `define` line above the graph. A long one wraps, so that every argument can be dragged.
class SignatureBar : public QWidget {
    Q_OBJECT

public:
    SignatureBar(const CodePainter& code, const SelectionLayer& selection, QWidget* parent = nullptr);

    const Row& signature() const { return m_signature; }
    /// The first of the comments stand above it, and the tooltip has them all.
    void setSignature(const Row& signature, const QStringList& comments = {});
    /// The argument or function named at a point of this widget.
    ValueId valueAt(QPointF point) const;
    PointedWord wordAt(QPointF point) const;
    /// In this widget; empty if the value is not named here.
    QRectF rectOf(ValueId value) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    double scale() const { return magnificationOf(font(), m_code.theme()); }
    void wrap();
    QPointF originOf(std::size_t row) const;

    const CodePainter& m_code;
    const SelectionLayer& m_selection;
    Row m_signature;
    QStringList m_comments;
    std::vector<Row> m_rows;
    /// The wheel scrolls through more rows than are shown.
    int m_firstRow = 0;
};

} // namespace irloom

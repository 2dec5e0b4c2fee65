#pragma once

#include "codegen/client/FunctionDiff.h"
#include "views/canvas/scene/CodePainter.h"
#include "views/pictures/Plate.h"

#include <QAbstractScrollArea>

namespace irloom {

/// A function's text before and after, in two columns whose rows line up.
class DiffText : public QAbstractScrollArea {
public:
    explicit DiffText(const Theme& theme);

    /// Scrolls to the first change, unless one is in sight.
    void showPairs(std::vector<FunctionDiff::Pair> pairs);
    const std::vector<FunctionDiff::Pair>& pairs() const { return m_pairs; }
    using Side = Row FunctionDiff::Pair::*;
    /// One whole column, for a picture. This outlives it.
    std::unique_ptr<Plate> plate(Side side, const QString& caption) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Column;

    double scale() const { return magnificationOf(font(), m_code.theme()); }
    /// The viewport, in the units that rows are measured in.
    QSize room() const { return viewport()->size() / scale(); }
    int rowsInSight() const;
    void updateRanges();
    void paintColumn(QPainter& painter, const QRect& column, Side side, QPoint scroll) const;

    CodePainter m_code;
    std::vector<FunctionDiff::Pair> m_pairs;
    double m_widest = 0;
};

} // namespace irloom

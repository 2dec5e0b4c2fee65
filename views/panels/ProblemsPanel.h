#pragma once

#include "views/editor/Editor.h"
#include "views/panels/ProblemRow.h"

#include <QListWidget>

namespace irloom {

/// The document's problems. Choosing one shows its place. Left and Right go through its repairs and related places,
/// and Enter or Space takes one.
class ProblemsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Editor& editor, QWidget* parent = nullptr);

    /// In the viewport. A row's controls are its repairs and then its related places.
    QRect controlRect(int row, std::size_t control) const;

Q_SIGNALS:
    /// For a problem that has a place in the text and none on the graph.
    void lineChosen(unsigned line);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    class Delegate;
    struct Control {
        int row = 0;
        std::size_t index = 0;

        friend bool operator==(Control, Control) = default;
    };

    void refill();
    /// Null for the row that counts the problems not shown.
    const Diagnostic* problemAt(int row) const;
    QString placeOf(const Diagnostic& problem) const;
    std::optional<Control> controlAt(QPoint point) const;
    void light(std::optional<Control> control);
    void stepControl(bool forwards);
    void trigger(Control control);
    void choose(const QListWidgetItem* item);
    void reveal(ValueId subject, Location location);

    Editor& m_editor;
    /// Under the pointer, or reached with the keys.
    std::optional<Control> m_lit;
    std::optional<Control> m_pressed;
};

} // namespace irloom

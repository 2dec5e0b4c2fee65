#pragma once

#include "views/editor/Editor.h"

#include <QListWidget>

namespace irloom {

/// The document's problems. Choosing one shows its place.
class ProblemsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Editor& editor, QWidget* parent = nullptr);

Q_SIGNALS:
    /// For a problem that has a place in the text and none on the graph.
    void lineChosen(unsigned line);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refill();
    QString placeOf(const Diagnostic& problem) const;
    void choose(const QListWidgetItem* item);

    Editor& m_editor;
};

} // namespace irloom

#pragma once

#include "views/editor/Editor.h"

#include <QWidget>

class QLabel;

namespace irloom {

class CodeView;

/// The C or C++ that a document was compiled from, read-only. Its lines and the selection follow each other.
class SourcePane : public QWidget {
    Q_OBJECT

public:
    explicit SourcePane(Editor& editor, QWidget* parent = nullptr);

    void showSource(const QString& name, const QString& text);

Q_SIGNALS:
    void reloadRequested();

private:
    void showSelection();
    void selectAtCursor();

    Editor& m_editor;
    QLabel* m_name;
    CodeView* m_code;
};

} // namespace irloom

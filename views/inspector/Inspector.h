#pragma once

#include "views/editor/Editor.h"

#include <QScrollArea>

namespace irloom {

class Sheet;

/// Shows and edits what is selected, or else the function on show.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Editor& editor, QWidget* parent = nullptr);

private:
    void refill();

    Editor& m_editor;
    Sheet* m_sheet;
    /// A field's own commit outdates the sheet, so that is refilled only from the event loop.
    QTimer m_refill;
    ValueId m_shown;
};

} // namespace irloom

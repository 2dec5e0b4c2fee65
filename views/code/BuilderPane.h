#pragma once

#include "views/editor/Editor.h"

#include <QWidget>

namespace irloom {

class GeneratedView;

/// The IRBuilder calls that make what is selected, or else the function on show. It does nothing while out of sight.
class BuilderPane : public QWidget {
    Q_OBJECT

public:
    explicit BuilderPane(Editor& editor);

private:
    std::vector<ValueId> subjects() const;
    void refresh();

    Editor& m_editor;
    GeneratedView* m_view;
    Subscription m_work;
    std::vector<ValueId> m_shown;
};

} // namespace irloom

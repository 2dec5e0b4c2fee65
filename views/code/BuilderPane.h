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

protected:
    /// A dock behind another's tab counts as shown. Only painting tells that it has come to the front.
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<ValueId> subjects() const;
    void invalidate();
    void refresh();

    Editor& m_editor;
    GeneratedView* m_view;
    /// One refresh for an edit and the changes of selection that come with it.
    QTimer m_timer;
    bool m_isOutdated = true;
    std::vector<ValueId> m_shown;
};

} // namespace irloom

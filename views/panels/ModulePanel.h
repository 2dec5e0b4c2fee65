#pragma once

#include "views/panels/ModuleList.h"

namespace irloom {

/// The module's list, under its filter.
class ModulePanel : public QWidget {
    Q_OBJECT

public:
    explicit ModulePanel(Editor& editor);

    ModuleList& list() const { return *m_list; }

private:
    ModuleList* m_list;
};

} // namespace irloom

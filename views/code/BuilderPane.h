#pragma once

#include "views/editor/Editor.h"

#include <QWidget>

namespace irloom {

class WorkerPool;

class BuilderPane : public QWidget {
public:
    BuilderPane(Editor& editor, WorkerPool& pool);
};

} // namespace irloom

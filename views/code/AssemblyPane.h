#pragma once

#include "views/editor/Editor.h"

#include <QWidget>

namespace irloom {

class WorkerPool;

class AssemblyPane : public QWidget {
public:
    AssemblyPane(Editor& editor, WorkerPool& pool);
};

} // namespace irloom

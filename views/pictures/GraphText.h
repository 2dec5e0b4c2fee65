#pragma once

#include "views/canvas/scene/GraphScene.h"

namespace irloom {

/// The blocks with their code, and the edges, for Graphviz to lay out.
QByteArray dotOf(const QString& name, const GraphScene& scene);

/// The boxes and the routes.
QByteArray jsonOf(const GraphScene& scene);

} // namespace irloom

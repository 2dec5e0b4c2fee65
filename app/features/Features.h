#pragma once

#include "app/workspace/Actions.h"

class QSettings;

namespace irloom {

class ModuleExporter;
class Opener;
class Saver;

/// Each registers the commands of one feature, and places them in the menus.

void addFileActions(Actions& actions, Opener& opener, Saver& saver, ModuleExporter& exporter,
                    const QSettings& settings);
void addEditActions(Actions& actions);
void addInsertActions(Actions& actions);
void addViewActions(Actions& actions);
void addGoActions(Actions& actions, const Theme& theme);
void addRunActions(Actions& actions);
void addOptimiseActions(Actions& actions);
void addProveActions(Actions& actions);
void addAlgorithmActions(Actions& actions);
void addLearnActions(Actions& actions, Opener& opener, QSettings& settings);
void addGradingActions(Actions& actions, Opener& opener, WorkerPool& pool, QSettings& settings, const Theme& theme);
void addHelpActions(Actions& actions);

} // namespace irloom

#include "views/code/BuilderPane.h"

namespace irloom {

BuilderPane::BuilderPane(Editor&, WorkerPool&) {}

} // namespace irloom

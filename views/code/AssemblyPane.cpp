#include "views/code/AssemblyPane.h"

namespace irloom {

AssemblyPane::AssemblyPane(Editor&, WorkerPool&) {}

} // namespace irloom

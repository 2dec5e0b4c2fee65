#pragma once

#include "codegen/worker/step/machine/Program.h"

namespace irloom::step {

void decode(Program& program, Code& code);

} // namespace irloom::step

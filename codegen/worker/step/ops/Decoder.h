#pragma once

#include "codegen/worker/step/machine/Program.h"

namespace irloom::step {

std::unique_ptr<Code> decode(Program& program, const llvm::Function& function);

} // namespace irloom::step

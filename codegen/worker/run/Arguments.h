#pragma once

#include "codegen/jobs/RunJob.h"

#include <llvm/IR/Constant.h>
#include <llvm/IR/Function.h>
#include <llvm/Support/Error.h>

namespace irloom {

using Arguments = std::vector<llvm::Constant*>;

/// Begins the name of each global that holds a string or an array given as an argument.
inline constexpr llvm::StringLiteral bufferPrefix = "irloom.argument";

/// `argc`, `argv` and `envp`, as far as `main` has parameters for them. The stepper's environment is empty.
Arguments commandLineArguments(llvm::Function& main, llvm::ArrayRef<std::string> words, Engine engine);

/// Reads one text for each parameter. A number may stand behind its type. A pointer is `null`, a `"string"`, an array
/// such as `[1, 2]`, `[0.5, 2]` or `i64 [1, 2]`, or `@global`. Other types are lists: `<1, 2>`, `{ 1, 0.5 }`, `[1, 2]`.
/// Strings and arrays become globals of the function's module. In the stepper, any value or item may be `poison`.
llvm::Expected<Arguments> typedArguments(llvm::Function& function, llvm::ArrayRef<std::string> texts, Engine engine);

} // namespace irloom

#pragma once

#include "codegen/jobs/RunJob.h"

#include <llvm/IR/Constant.h>
#include <llvm/IR/Function.h>
#include <llvm/Support/Error.h>

namespace irloom {

using Arguments = std::vector<llvm::Constant*>;

/// Begins the name of each global that holds a string or an array given as an argument. That of a
/// function's argument goes on with a space and its number.
inline constexpr llvm::StringLiteral bufferPrefix = "irloom.argument";

/// The global that holds the string or array given as this argument, or null.
const llvm::GlobalVariable* bufferOf(const llvm::Constant& argument);

/// As in `i32 [1, 2]`. `itemAt` is given the type of the items, and an item's offset in bytes.
std::string bufferText(const llvm::GlobalVariable& buffer,
                       llvm::function_ref<std::string(llvm::Type&, std::uint64_t)> itemAt);

/// `argc`, `argv` and `envp`, as far as `main` has parameters for them. The stepper's environment is empty.
Arguments commandLineArguments(llvm::Function& main, llvm::ArrayRef<std::string> words, Engine engine);

/// Reads one text for each parameter. A number may stand behind its type. A pointer is `null`, a `"string"`, an array
/// such as `[1, 2]`, `[0.5, 2]` or `i64 [1, 2]`, or `@global`. Other types are lists: `<1, 2>`, `{ 1, 0.5 }`, `[1, 2]`.
/// Strings and arrays become globals of the function's module. In the stepper, any value or item may be `poison`.
llvm::Expected<Arguments> typedArguments(llvm::Function& function, llvm::ArrayRef<std::string> texts, Engine engine);

} // namespace irloom

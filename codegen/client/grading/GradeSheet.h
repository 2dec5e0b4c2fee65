#pragma once

#include "codegen/client/grading/Rubric.h"

namespace irloom {

/// Text from a submission, with escapes such as `\1B` for whatever a terminal would act on.
std::string printable(llvm::StringRef text);

/// Why the check is not met, with its line, and cut to a length that can be read.
std::string reasonOf(const Check& check);

/// Lines for a spreadsheet, each with its line feed.
std::string csvHeading(const Rubric& rubric);
std::string csvRow(const std::string& file, llvm::ArrayRef<Check> checks, const Rubric& rubric);

} // namespace irloom

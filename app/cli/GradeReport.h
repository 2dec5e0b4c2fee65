#pragma once

#include "app/cli/GradeCommand.h"
#include "codegen/client/Grader.h"

namespace irloom {

/// Text from a submission, with escapes such as `\1B` for whatever a terminal would act on.
std::string printable(llvm::StringRef text);

/// Prints grades as they come: as a table, as JSON or as CSV. Progress goes to standard error, if that is a terminal.
class GradeReport {
public:
    /// Prints the heading.
    GradeReport(const GradeCommand& command, llvm::ArrayRef<Goal> goals);

    void add(const std::string& file, llvm::ArrayRef<Check> checks);
    void showProgress(std::size_t graded);
    void finish();

private:
    void printTableRow(const std::string& file, llvm::StringRef result, llvm::StringRef goals) const;
    void printInTable(const std::string& file, llvm::ArrayRef<Check> checks) const;
    void clearProgress();

    const GradeCommand& m_command;
    std::size_t m_fileWidth = 4;
    std::size_t m_passed = 0;
    bool m_showsProgress = false;
};

} // namespace irloom

#pragma once

#include "app/cli/GradeCommand.h"
#include "codegen/client/grading/GradeSheet.h"

namespace irloom {

/// Prints grades as they come: as a table, as JSON, as CSV or for Gradescope. Progress goes to standard error, if that
/// is a terminal.
class GradeReport {
public:
    /// Prints the heading.
    GradeReport(const GradeCommand& command, const Rubric& rubric);

    void add(const std::string& file, llvm::ArrayRef<Check> checks);
    void showProgress(std::size_t graded);
    /// Returns the exit status of writing the results.
    int finish();

private:
    void printTableRow(const std::string& file, llvm::StringRef result, llvm::StringRef goals,
                       llvm::StringRef score) const;
    bool isTable() const { return !m_command.json && !m_command.csv && !m_command.gradescope; }
    void printInTable(const std::string& file, llvm::ArrayRef<Check> checks) const;
    void clearProgress();

    const GradeCommand& m_command;
    const Rubric& m_rubric;
    std::size_t m_fileWidth = 4;
    std::size_t m_checksWidth = 6;
    std::string m_gradescopeResults;
    std::size_t m_passed = 0;
    bool m_showsProgress = false;
};

} // namespace irloom

#include "app/cli/GradeReport.h"

#include "app/cli/Gradescope.h"
#include "app/cli/Report.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatAdapters.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Unicode.h>

#include <iostream>

namespace irloom {

namespace {

constexpr std::size_t widestFileColumn = 48;

std::size_t countMet(llvm::ArrayRef<Check> checks) {
    return std::ranges::count_if(checks, &Check::isMet);
}

std::size_t widthOf(const std::string& text) {
    return std::max(0, llvm::sys::unicode::columnWidthUTF8(text));
}

std::string groundsOf(const Check& check) {
    return check.goal.description() + ". " + check.grounds;
}

void printAsJson(const std::string& file, llvm::ArrayRef<Check> checks, bool isScored) {
    printJsonLine([&](llvm::json::OStream& json) {
        json.attribute("file", jsonText(file));
        json.attribute("passed", countMet(checks) == checks.size());
        if (isScored) {
            const auto [score, outOf] = scoreOf(checks);
            writePoints(json, "score", score);
            writePoints(json, "out_of", outOf);
        }
        json.attributeArray("checks", [&] {
            for (const Check& check : checks) {
                json.object([&] {
                    json.attribute("check", jsonText(check.goal.directive));
                    json.attribute("passed", check.isMet());
                    json.attribute("message", jsonText(check.isMet() ? check.grounds : check.shortfall.message));
                    json.attribute("line", jsonPosition(check.shortfall.location.line));
                });
            }
        });
    });
}

} // namespace

GradeReport::GradeReport(const GradeCommand& command, const Rubric& rubric) : m_command(command), m_rubric(rubric) {
    if (command.csv) {
        std::cout << csvHeading(rubric) << std::flush;
    } else if (isTable()) {
        m_checksWidth = std::max(m_checksWidth, sentence("{0} of {0}", rubric.goals.size()).size());
        for (const std::string& file : command.submissions)
            m_fileWidth = std::clamp(widthOf(printable(file)), m_fileWidth, widestFileColumn);
        printTableRow("FILE", "RESULT", "CHECKS", "SCORE");
    }
    showProgress(0);
}

void GradeReport::add(const std::string& file, llvm::ArrayRef<Check> checks) {
    clearProgress();
    m_passed += countMet(checks) == checks.size() ? 1 : 0;
    if (m_command.gradescope)
        m_gradescopeResults = gradescopeResults(checks);
    else if (m_command.json)
        printAsJson(file, checks, m_rubric.isScored());
    else if (m_command.csv)
        std::cout << csvRow(file, checks, m_rubric) << std::flush;
    else
        printInTable(file, checks);
}

void GradeReport::printTableRow(const std::string& file, llvm::StringRef result, llvm::StringRef goals,
                                llvm::StringRef score) const {
    const std::string padding(m_fileWidth - std::min(m_fileWidth, widthOf(file)), ' ');
    const std::string tally =
        m_rubric.isScored() ? sentence("{0}  {1}", llvm::fmt_align(goals, llvm::AlignStyle::Left, m_checksWidth), score)
                            : goals.str();
    std::cout << sentence("{0}{1}  {2,-6}  {3}\n", file, padding, result, tally) << std::flush;
}

void GradeReport::printInTable(const std::string& file, llvm::ArrayRef<Check> checks) const {
    const std::size_t met = countMet(checks);
    const auto [score, outOf] = scoreOf(checks);
    printTableRow(printable(file), met == checks.size() ? "passed" : "FAILED",
                  sentence("{0} of {1}", met, checks.size()), pointsText(score) + "/" + pointsText(outOf));
    for (const Check& check : checks) {
        if (check.state == Check::State::Failed)
            std::cout << "    " << printable(reasonOf(check)) << '\n' << std::flush;
        else if (!check.grounds.empty())
            std::cout << "    " << printable(groundsOf(check)) << '\n' << std::flush;
    }
}

void GradeReport::showProgress(std::size_t graded) {
    m_showsProgress = llvm::sys::Process::StandardErrIsDisplayed();
    if (m_showsProgress)
        std::cerr << sentence("\r{0} {1} of {2}", m_rubric.isScored() ? "Graded" : "Tested", graded,
                              m_command.submissions.size());
}

void GradeReport::clearProgress() {
    if (std::exchange(m_showsProgress, false))
        std::cerr << "\r\x1b[K";
}

int GradeReport::finish() {
    clearProgress();
    if (isTable())
        std::cout << sentence("\n{0} of {1} passed.\n", m_passed, m_command.submissions.size());
    return m_command.gradescope ? writeOutput(*m_command.gradescope, m_gradescopeResults) : status::fine;
}

} // namespace irloom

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

/// A message can quote a name or a call, which may be of any length. Its end says what differs.
constexpr qsizetype keptAtEachEnd = 300;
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

/// A spreadsheet takes a cell that starts with one of these for a formula, even in quotes, but not behind a `'`.
std::string csvCell(const std::string& text) {
    QString cell = QString::fromStdString(printable(text));
    if (const QString start = cell.trimmed().left(1); !start.isEmpty() && QStringView(u"=+-@＝＋－＠").contains(start))
        cell.prepend('\'');
    return '"' + cell.replace('"', "\"\"").toStdString() + '"';
}

void printCsvRow(llvm::ArrayRef<std::string> cells) {
    std::cout << llvm::join(llvm::map_range(cells, csvCell), ",") << '\n' << std::flush;
}

void printAsCsv(const std::string& file, llvm::ArrayRef<Check> checks) {
    const auto* failed = std::ranges::find_if_not(checks, &Check::isMet);
    std::vector<std::string> cells{file, llvm::toStringRef(failed == checks.end()).str(),
                                   std::to_string(countMet(checks)), std::to_string(checks.size())};
    for (const Check& check : checks)
        cells.emplace_back(llvm::toStringRef(check.isMet()));
    std::vector<std::string> grounds;
    for (const Check& check : checks) {
        if (!check.grounds.empty())
            grounds.push_back(check.goal.directive + ": " + check.grounds);
    }
    cells.push_back(failed == checks.end() ? llvm::join(grounds, " ") : reasonOf(*failed));
    const auto [score, outOf] = scoreOf(checks);
    cells.insert(cells.end(), {pointsText(score), pointsText(outOf)});
    printCsvRow(cells);
}

void printAsJson(const std::string& file, llvm::ArrayRef<Check> checks) {
    printJsonLine([&](llvm::json::OStream& json) {
        json.attribute("file", jsonText(file));
        json.attribute("passed", countMet(checks) == checks.size());
        writePoints(json, "score", scoreOf(checks).score);
        writePoints(json, "out_of", scoreOf(checks).outOf);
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

std::string reasonOf(const Check& check) {
    QString message = QString::fromStdString(check.shortfall.message);
    if (message.size() > 2 * keptAtEachEnd)
        message = message.left(keptAtEachEnd) + "…" + message.right(keptAtEachEnd);
    const Location at = check.shortfall.location;
    return (at ? sentence("line {0}: ", at.line) : "") + message.toStdString();
}

void writePoints(llvm::json::OStream& json, llvm::StringRef key, double points) {
    json.attributeBegin(key);
    json.rawValue(pointsText(points));
    json.attributeEnd();
}

std::string printable(llvm::StringRef text) {
    std::string shown;
    for (const char32_t character : QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toUcs4()) {
        const std::string bytes = QString::fromUcs4(&character, 1).toStdString();
        if (QChar::isPrint(character)) {
            shown += bytes;
            continue;
        }
        for (const char& byte : bytes)
            shown += '\\' + llvm::toHex(llvm::StringRef(&byte, 1));
    }
    return shown;
}

GradeReport::GradeReport(const GradeCommand& command, llvm::ArrayRef<Goal> goals) : m_command(command) {
    if (command.csv) {
        std::vector<std::string> cells{"file", "passed", "met", "checks"};
        llvm::append_range(cells, llvm::map_range(goals, std::mem_fn(&Goal::directive)));
        cells.insert(cells.end(), {"reason", "score", "out_of"});
        printCsvRow(cells);
    } else if (isTable()) {
        m_checksWidth = std::max(m_checksWidth, sentence("{0} of {0}", goals.size()).size());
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
        printAsJson(file, checks);
    else if (m_command.csv)
        printAsCsv(file, checks);
    else
        printInTable(file, checks);
}

void GradeReport::printTableRow(const std::string& file, llvm::StringRef result, llvm::StringRef goals,
                                llvm::StringRef score) const {
    const std::string padding(m_fileWidth - std::min(m_fileWidth, widthOf(file)), ' ');
    std::cout << sentence("{0}{1}  {2,-6}  {3}  {4}\n", file, padding, result,
                          llvm::fmt_align(goals, llvm::AlignStyle::Left, m_checksWidth), score)
              << std::flush;
}

void GradeReport::printInTable(const std::string& file, llvm::ArrayRef<Check> checks) const {
    const std::size_t met = countMet(checks);
    printTableRow(printable(file), met == checks.size() ? "passed" : "FAILED",
                  sentence("{0} of {1}", met, checks.size()),
                  pointsText(scoreOf(checks).score) + "/" + pointsText(scoreOf(checks).outOf));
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
        std::cerr << sentence("\rGraded {0} of {1}", graded, m_command.submissions.size());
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

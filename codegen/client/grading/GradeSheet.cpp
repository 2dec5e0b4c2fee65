#include "codegen/client/grading/GradeSheet.h"

#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

/// A message can quote a name or a call, which may be of any length. Its end says what differs.
constexpr qsizetype keptAtEachEnd = 300;

/// A spreadsheet takes a cell that starts with one of these for a formula, even in quotes, but not behind a `'`.
std::string csvCell(const std::string& text) {
    QString cell = QString::fromStdString(printable(text));
    if (const QString start = cell.trimmed().left(1); !start.isEmpty() && QStringView(u"=+-@＝＋－＠").contains(start))
        cell.prepend('\'');
    return '"' + cell.replace('"', "\"\"").toStdString() + '"';
}

std::string csvLine(llvm::ArrayRef<std::string> cells) {
    return llvm::join(llvm::map_range(cells, csvCell), ",") + '\n';
}

} // namespace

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

std::string reasonOf(const Check& check) {
    QString message = QString::fromStdString(check.shortfall.message);
    if (message.size() > 2 * keptAtEachEnd)
        message = message.left(keptAtEachEnd) + "…" + message.right(keptAtEachEnd);
    const Location at = check.shortfall.location;
    return (at ? sentence("line {0}: ", at.line) : "") + message.toStdString();
}

std::string csvHeading(const Rubric& rubric) {
    std::vector<std::string> cells{"file", "passed", "met", "checks"};
    llvm::append_range(cells, llvm::map_range(rubric.goals, std::mem_fn(&Goal::directive)));
    cells.emplace_back("reason");
    if (rubric.isScored())
        cells.insert(cells.end(), {"score", "out_of"});
    return csvLine(cells);
}

std::string csvRow(const std::string& file, llvm::ArrayRef<Check> checks, const Rubric& rubric) {
    const auto* failed = std::ranges::find_if_not(checks, &Check::isMet);
    std::vector<std::string> cells{file, llvm::toStringRef(failed == checks.end()).str(),
                                   std::to_string(std::ranges::count_if(checks, &Check::isMet)),
                                   std::to_string(checks.size())};
    for (const Check& check : checks)
        cells.emplace_back(llvm::toStringRef(check.isMet()));
    std::vector<std::string> grounds;
    for (const Check& check : checks) {
        if (!check.grounds.empty())
            grounds.push_back(check.goal.directive + ": " + check.grounds);
    }
    cells.push_back(failed == checks.end() ? llvm::join(grounds, " ") : reasonOf(*failed));
    if (const auto [score, outOf] = scoreOf(checks); rubric.isScored())
        cells.insert(cells.end(), {pointsText(score), pointsText(outOf)});
    return csvLine(cells);
}

} // namespace irloom

#include "app/cli/Gradescope.h"

#include "app/cli/Report.h"
#include "codegen/client/grading/GradeSheet.h"

namespace irloom {

std::string gradescopeResults(llvm::ArrayRef<Check> checks) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::json::OStream json(stream, 2);
    const auto writeTest = [&json](const Check& check) {
        json.attribute("name", printable(check.goal.description()));
        json.attribute("name_format", "text");
        writePoints(json, "score", check.isMet() ? check.goal.worth : 0);
        writePoints(json, "max_score", check.goal.worth);
        json.attribute("status", check.isMet() ? "passed" : "failed");
        json.attribute("output", printable(check.isMet() ? check.grounds : reasonOf(check)));
        json.attribute("output_format", "text");
        json.attribute("visibility", check.goal.isHidden ? "hidden" : "visible");
    };
    json.object([&] {
        writePoints(json, "score", scoreOf(checks).score);
        json.attribute("stdout_visibility", "hidden");
        json.attributeArray("tests", [&] {
            // Gradescope numbers the tests, and a gap would show where a hidden one stands.
            for (const bool isHidden : {false, true}) {
                for (const Check& check : checks) {
                    if (check.goal.isHidden == isHidden)
                        json.object([&] { writeTest(check); });
                }
            }
        });
    });
    return text + "\n";
}

} // namespace irloom

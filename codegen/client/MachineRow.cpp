#include "codegen/client/MachineRow.h"

#include <QRegularExpression>

#include <array>

namespace irloom {

Row machineRowOf(const FrozenLine& line) {
    using enum TokenKind;
    static const QRegularExpression pattern(R"re(([@&](?:"[^"]*"|[\w.$-]+))|(%bb\.\d+)|([%$][\w.]+)|((?<=:)[\w()]+))re"
                                            R"re(|((?:^|(?<== ))[A-Za-z]\w*)|((?<![\w.])-?\d[\w.+-]*))re");
    constexpr std::array kinds{Global, Label, Local, Type, Keyword, Literal};
    Row row{QString::fromStdString(line.text)};
    for (const QRegularExpressionMatch& match : pattern.globalMatch(row.text))
        row.spans.push_back({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())},
                             kinds.at(match.lastCapturedIndex() - 1)});
    if (const SlotUse use = line.slotUse; use.spills || use.reloads) {
        const QString comment = !use.reloads ? "; spill" : use.spills ? "; reload, spill" : "; reload";
        row.spans.push_back({{static_cast<int>(row.text.size()) + 2, static_cast<int>(comment.size())}, Plain});
        row.text += "  " + comment;
    }
    return row;
}

} // namespace irloom

#include "views/passes/MachineNote.h"

#include "codegen/common/MachinePhases.h"
#include "model/core/Refusal.h"

namespace irloom {

MachineNote::MachineNote(PassSession& session) : m_session(session) {
    setObjectName("machineNote");
    setTextFormat(Qt::RichText);
    setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    setWordWrap(true);
    setMinimumWidth(1);
    setAlignment(Qt::AlignTop);
    connect(this, &QLabel::linkActivated, this, [this] {
        if (m_spillCode.empty())
            return;
        m_session.pointAt({.function = m_session.function(), .subject = m_spillCode.front()});
        std::ranges::rotate(m_spillCode, m_spillCode.begin() + 1);
    });
    connect(&session, &PassSession::moved, this, &MachineNote::refresh);
    hide();
}

int MachineNote::heightForWidth(int width) const {
    return std::max(QLabel::heightForWidth(width), 2 * (fontMetrics().lineSpacing() + 1));
}

void MachineNote::refresh() {
    m_spillCode.clear();
    const PassStep* step = m_session.stepAt(m_session.stop().value_or(0));
    setVisible(step && step->isOfCodeGenerator);
    if (isHidden())
        return;
    for (const BlockListing& block : m_session.difference().after().blocks) {
        for (const LineListing& line : block.lines) {
            if (m_session.difference().isSpillCode(line.id))
                m_spillCode.push_back(line.id);
        }
    }
    const QString explanation =
        machineExplanationOf(step->pass).empty()
            ? tr("Click a line of the IR, the graph or the assembly to light what belongs to it.")
            : QString::fromStdString(machineExplanationOf(step->pass).str()).toHtmlEscaped();
    const QString counts =
        QString::fromStdString(counted(step->spills, "spill") + ", " + counted(step->reloads, "reload"));
    setText(m_spillCode.empty() ? explanation : QString("<a href='next'>%1</a> &nbsp;%2").arg(counts, explanation));
}

} // namespace irloom

#include "views/passes/PipelineField.h"

#include <QFocusEvent>

namespace irloom {

PipelineField::PipelineField(const QString& text, const QFont& font) : QLineEdit(text), m_default(text) {
    setFont(font);
    setToolTip(tr("O0 to O3 or Os, a list of passes, or a pipeline as opt takes it"));
}

void PipelineField::takeKeyboard() {
    setFocus();
    selectAll();
}

void PipelineField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    m_isFirstClick = event->reason() == Qt::MouseFocusReason;
    if (event->reason() == Qt::OtherFocusReason)
        selectAll();
}

void PipelineField::mouseReleaseEvent(QMouseEvent* event) {
    QLineEdit::mouseReleaseEvent(event);
    const bool isUntouched = text() == m_default && !isModified();
    if ((std::exchange(m_isFirstClick, false) || isUntouched) && !hasSelectedText())
        selectAll();
}

} // namespace irloom

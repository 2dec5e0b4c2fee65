#pragma once

#include <QLineEdit>

namespace irloom {

/// A field whose text is selected when the user comes to it, also by a click, so that typing replaces it.
class PipelineField : public QLineEdit {
public:
    PipelineField(const QString& text, const QFont& font);

    void takeKeyboard();

protected:
    void focusInEvent(QFocusEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QString m_default;
    bool m_isFirstClick = false;
};

} // namespace irloom

#include "views/text/TextPanel.h"

#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QLabel>

namespace irloom {

namespace {

constexpr int longestMessage = 240;

} // namespace

TextPanel::TextPanel(Editor& editor, QWidget* parent)
    : QWidget(parent), m_pane(new TextPane(editor)), m_findBar(new FindBar(*m_pane)),
      m_error(plainLabel({}, StyleRole::Error)) {
    m_error->setObjectName("textError");
    m_error->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 6, 6);
    column->setSpacing(4);
    column->addWidget(m_findBar);
    column->addWidget(m_pane, 1);
    column->addWidget(m_error);
    const Document& document = editor.document();
    explainWords(*m_pane->viewport(), &document, [this](QPoint point) { return m_pane->wordAt(point); });
    connect(&document, &Document::changed, this, [this, &document] { showError(document.textError()); });
    showError(document.textError());
}

void TextPanel::showError(const std::optional<Diagnostic>& error) {
    m_error->setVisible(error.has_value());
    if (!error)
        return;
    const QString message = QString::fromStdString(error->message).left(longestMessage);
    m_error->setText(error->location ? TextPane::tr("Line %1: %2").arg(error->location.line).arg(message) : message);
}

} // namespace irloom

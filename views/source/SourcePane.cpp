#include "views/source/SourcePane.h"

#include "model/query/SourceLines.h"
#include "views/text/CodeView.h"
#include "views/widgets/Labels.h"

#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextBlock>
#include <QVBoxLayout>

namespace irloom {

namespace {

class CView : public CodeView {
public:
    using CodeView::CodeView;

private:
    std::vector<Span> spansOf(const QString& line) const override {
        static const QRegularExpression token(
            R"re((//.*|/\*.*?(?:\*/|$)|^\s*\* .*)|("(?:\\.|[^"])*"|'(?:\\.|[^'])*')|(^\s*#\s*\w+)|\b(\d[\w.]*))re"
            R"re(|\b(void|bool|char|short|int|long|float|double|signed|unsigned|auto|\w+_t)\b)re"
            R"re(|\b(if|else|for|while|do|switch|case|default|break|continue|return|goto|struct|class|union|enum|typedef|static|const|extern|sizeof|template|namespace|new|delete|try|catch|throw)\b)re");
        static constexpr std::array kinds{TokenKind::Comment, TokenKind::String, TokenKind::Global,
                                          TokenKind::Literal, TokenKind::Type,   TokenKind::Keyword};
        std::vector<Span> spans;
        for (const QRegularExpressionMatch& match : token.globalMatch(line))
            spans.push_back({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())},
                             kinds.at(match.lastCapturedIndex() - 1)});
        return spans;
    }
};

} // namespace

SourcePane::SourcePane(Editor& editor, QWidget* parent)
    : QWidget(parent), m_editor(editor), m_name(plainLabel({}, StyleRole::Caption)), m_code(new CView(editor.theme())) {
    m_code->setObjectName("sourceCode");
    m_code->setAccessibleName(tr("Source file"));
    m_code->setReadOnly(true);
    m_code->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_code->setTabStopDistance(4 * m_code->fontMetrics().horizontalAdvance(' '));
    auto* reload = new QPushButton(tr("Reload"));
    reload->setObjectName("reloadSource");
    reload->setToolTip(tr("Compile the file again"));
    auto* header = new QHBoxLayout;
    header->addWidget(m_name, 1);
    header->addWidget(reload);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 6, 6);
    column->addLayout(header);
    column->addWidget(m_code);
    connect(reload, &QPushButton::clicked, this, &SourcePane::reloadRequested);
    connect(m_code, &QPlainTextEdit::cursorPositionChanged, this, &SourcePane::selectAtCursor);
    connect(&editor.selection(), &Selection::changed, this, &SourcePane::showSelection);
}

void SourcePane::showSource(const QString& name, const QString& text) {
    const QSignalBlocker blocker(m_code);
    m_name->setText(name);
    m_code->showText(QString(text).replace("\r\n", "\n"));
    show();
}

void SourcePane::showSelection() {
    const llvm::Value* value = m_editor.snapshot().find(m_editor.selection().current());
    const auto line = static_cast<int>(value && isVisible() ? sourceLineOf(*value) : 0);
    QList<QTextEdit::ExtraSelection> marks;
    if (line > 0) {
        QTextEdit::ExtraSelection mark{QTextCursor(m_code->document()->findBlockByNumber(line - 1))};
        mark.format.setBackground(m_editor.theme().selection);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << mark;
    }
    m_code->setExtraSelections(marks);
    if (line > 0 && !m_code->hasFocus())
        m_code->goToLine(line);
}

void SourcePane::selectAtCursor() {
    Selection& selection = m_editor.selection();
    if (!m_code->hasFocus())
        return;
    const std::vector<ValueId> values =
        valuesFromLine(m_editor.snapshot(), m_code->currentLine(), selection.function());
    if (!values.empty())
        selection.reveal(values.front());
    selection.select(values);
}

} // namespace irloom

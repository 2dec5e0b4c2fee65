#include "views/generated/GeneratedView.h"

#include "views/text/CodeView.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QRegularExpression>

namespace irloom {

namespace {

constexpr int longestNote = 600;

/// Each group of the pattern gives its text the kind at that place.
struct Grammar {
    QRegularExpression pattern;
    std::vector<TokenKind> kinds;
};

Grammar grammarOf(GeneratedView::Language language) {
    using enum TokenKind;
    if (language == GeneratedView::Language::Assembly)
        return {
            QRegularExpression(
                R"re(("(?:\\.|[^"])*")|((?:^|(?<=\s))(?:#+|//|;|@|!) .*)|((?<![\w.])[.$]?L?BB\d+_\d+)|(^\S+(?=:)))re"
                R"re(|^\s+(\.\w+)|^\s+([a-zA-Z][\w.]*)|((?<![\w.])[$#]?-?\d[\w.]*))re"
                R"re(|([%$]\w+|\b(?:[a-z]{1,2}\d+|sp|fp|lr|ra|[wx]zr|zero)\b))re"),
            {String, Comment, Label, Global, Metadata, Keyword, Literal, Type}};
    return {QRegularExpression(
                R"re(("(?:\\.|[^"])*")|(//.*|/\*.*?\*/)|\b(Create\w+|SetInsertPoint|addIncoming|new)\b)re"
                R"re(|(-?\b\d[\w.]*|\b(?:true|false|nullptr)\b)|((?<!::)\b[A-Z]\w*)|\b(\w+(?:Fn|Var))\b(?!\())re"
                R"re(|\b(?!builder\b|context\b|theModule\b|cast\b)([a-z]\w*)\b(?!\())re"),
            {String, Comment, Keyword, Literal, Type, Global, Local}};
}

class PatternView : public CodeView {
public:
    PatternView(const Theme& theme, Grammar grammar) : CodeView(theme), m_grammar(std::move(grammar)) {}

private:
    std::vector<Span> spansOf(const QString& line) const override {
        std::vector<Span> spans;
        for (const QRegularExpressionMatch& match : m_grammar.pattern.globalMatch(line)) {
            const int group = match.lastCapturedIndex();
            spans.push_back(
                {{static_cast<int>(match.capturedStart(group)), static_cast<int>(match.capturedLength(group))},
                 m_grammar.kinds.at(group - 1)});
        }
        return spans;
    }

    Grammar m_grammar;
};

} // namespace

GeneratedView::GeneratedView(const Theme& theme, Language language, const QString& name)
    : m_code(language == Language::Ir ? new CodeView(theme) : new PatternView(theme, grammarOf(language))),
      m_note(plainLabel({}, StyleRole::Muted)) {
    m_code->setObjectName(name + "Code");
    m_code->setReadOnly(true);
    m_code->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_code->setTabStopDistance(2 * m_code->fontMetrics().horizontalAdvance(' '));
    m_note->setObjectName(name + "Note");
    m_note->setAlignment(Qt::AlignTop);
    m_note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addWidget(m_code, 1);
    column->addWidget(m_note);
}

void GeneratedView::showCode(const QString& text, const QString& note) {
    m_code->showText(text);
    m_code->setVisible(!text.isEmpty());
    showNote(note);
}

void GeneratedView::showNote(const QString& note) {
    m_note->setText(note.size() > longestNote ? note.left(longestNote) + u'…' : note);
    m_note->setVisible(!note.isEmpty());
    setStyleRole(m_note, StyleRole::Muted);
}

void GeneratedView::tell(const QString& message) {
    showCode({}, message);
}

void GeneratedView::tellFailure(const QString& message) {
    tell(message);
    setStyleRole(m_note, StyleRole::Error);
}

} // namespace irloom

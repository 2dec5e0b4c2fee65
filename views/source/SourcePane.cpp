#include "views/source/SourcePane.h"

#include "views/source/FindSource.h"
#include "views/source/MessageList.h"
#include "views/source/SourceView.h"
#include "views/text/ShownText.h"
#include "views/widgets/Labels.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace irloom {

namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

std::size_t sizeOfMark(std::string_view bytes) {
    return bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
}

std::vector<std::string> flagsIn(const QString& text) {
    std::vector<std::string> flags;
    for (const QString& flag : QProcess::splitCommand(text))
        flags.push_back(flag.toStdString());
    return flags;
}

/// What `flagsIn` reads as these.
QString textOfFlags(const std::vector<std::string>& flags) {
    QStringList words;
    for (const std::string& flag : flags) {
        const QString word = QString::fromStdString(flag).replace('"', R"(""")");
        words << (llvm::any_of(word, [](QChar each) { return each.isSpace(); }) ? '"' + word + '"' : word);
    }
    return words.join(' ');
}

} // namespace

SourcePane::SourcePane(Editor& editor, CompiledSource& compiled, LinkedFiles& links)
    : m_editor(editor), m_compiled(compiled), m_links(links), m_flags(new QLineEdit), m_flagsRow(makeFlagsRow()),
      m_name(plainLabel({}, StyleRole::Muted)), m_code(new SourceView(editor.theme())), m_messages(new MessageList) {
    m_name->setObjectName("sourceName");
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 0, 6, 4);
    column->setSpacing(4);
    column->addWidget(m_flagsRow);
    column->addWidget(m_name);
    column->addWidget(m_code, 1);
    column->addWidget(m_messages);

    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_messages, signal, this, [this](const QListWidgetItem* item) {
            if (const Location place = m_compiled.messages().at(m_messages->row(item)).place)
                m_code->goTo(place);
        });
    // Before the cursor is heard of, so that its line is not looked up in the module of the text before.
    connect(m_code->document(), &QTextDocument::contentsChange, this, &SourcePane::passOnTyping);
    connect(m_code, &QPlainTextEdit::cursorPositionChanged, this, &SourcePane::selectAtCursor);
    connect(&compiled, &CompiledSource::replaced, this, &SourcePane::showCompiled);
    connect(&compiled, &CompiledSource::stateChanged, this, &SourcePane::showMessages);
    connect(&links, &LinkedFiles::clangOptionsChanged, this, &SourcePane::showFlags);
    connect(&editor.selection(), &Selection::changed, this, &SourcePane::showSelection);
    connect(&editor.selection(), &Selection::functionChanged, this, &SourcePane::followFunction);
    connect(&editor.selection(), &Selection::functionChanged, this, &SourcePane::showFunction);
    connect(&editor.document(), &Document::changed, this, [this](const Change& change) {
        if (change.extent != Change::Extent::Module)
            return;
        m_file.clear();
        followFunction();
        selectLineAgain();
    });
    showCompiled();
    showMessages();
}

bool SourcePane::isBeingEdited() const {
    return m_compiled.isSet() && (m_code->hasFocus() || m_flags->hasFocus());
}

QWidget* SourcePane::makeFlagsRow() {
    m_flags->setObjectName("clangFlags");
    m_flags->setAccessibleName(tr("Flags for clang"));
    m_flags->setPlaceholderText(tr("Flags for clang, such as -O2 -Wall"));
    m_flags->setToolTip(tr("Enter compiles with these flags. Without a level, the IR is unoptimised."));
    connect(m_flags, &QLineEdit::editingFinished, this, &SourcePane::passOnFlags);
    auto* reload = new QPushButton(tr("Reload"));
    reload->setObjectName("reloadSource");
    reload->setToolTip(tr("Read the file and its headers again, and compile it"));
    connect(reload, &QPushButton::clicked, this, &SourcePane::reloadRequested);
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->addWidget(m_flags, 1);
    row->addWidget(reload);
    return holder;
}

void SourcePane::showCompiled() {
    m_file.clear();
    m_flagsRow->setVisible(m_compiled.isSet());
    m_name->setHidden(m_compiled.isSet());
    m_code->setReadOnly(!m_compiled.isSet());
    if (m_compiled.isSet())
        return showBytes(m_compiled.bytes());
    m_code->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    followFunction();
}

void SourcePane::showMessages() {
    m_isSelectionStale |= m_compiled.state() == CompiledSource::State::Compiling;
    selectLineAgain();
    showSelection();
    if (m_compiled.state() == CompiledSource::State::Compiling)
        return;
    m_messages->showMessages(m_compiled.messages(), m_editor.theme());
    m_code->setMessages(m_compiled.messages());
}

void SourcePane::followFunction() {
    if (m_compiled.isSet())
        return;
    const llvm::Function* function = m_editor.snapshot().find(m_editor.selection().function());
    const std::optional<SourceFile> file = function ? sourceFileOf(*function) : std::nullopt;
    if (file && file->name == m_file)
        return;
    llvm::Expected<std::string> text = !file ? refuse("The function on show has no debug info, and so no source.")
                                       : m_links.isImposed() && !file->text
                                           ? refuse("{0} is not read, since a graded file names it.", file->name)
                                           : findSource(*file, m_links.folder());
    m_file = text ? file->name : "";
    showBytes(text ? *text : "");
    m_name->setText(text ? QString::fromStdString(m_file) : *refusalOf(text.takeError()));
    if (m_file.empty())
        return;
    showFunction();
    if (!std::exchange(m_hasFoundSource, true))
        Q_EMIT sourceFound();
}

void SourcePane::showFunction() {
    const llvm::Function* function = m_editor.snapshot().find(m_editor.selection().function());
    if (!function || !isLinked() || m_code->hasFocus())
        return;
    if (const unsigned line = sourceLineOf(*function, m_file))
        m_code->showFrom(static_cast<int>(line));
}

void SourcePane::showBytes(const std::string& bytes) {
    const QScopedValueRollback showing(m_isShowing, true);
    m_shown = shownText(std::string_view(bytes).substr(sizeOfMark(bytes)));
    m_code->showText(m_shown);
}

/// Line ends, a byte order mark and bytes that cannot be shown stay as they are.
void SourcePane::passOnTyping() {
    if (m_isShowing || !m_compiled.isSet() || m_code->rawText() == m_shown)
        return;
    const QString before = std::exchange(m_shown, m_code->rawText());
    const std::string& bytes = m_compiled.bytes();
    m_compiled.type(bytes.substr(0, sizeOfMark(bytes)) + withChange(bytes.substr(sizeOfMark(bytes)), before, m_shown));
}

void SourcePane::passOnFlags() {
    ClangOptions options = m_links.clangOptions();
    options.flags = flagsIn(m_flags->text());
    if (options != m_links.clangOptions())
        m_links.setClangOptions(options);
}

void SourcePane::showFlags() {
    if (flagsIn(m_flags->text()) != m_links.clangOptions().flags)
        m_flags->setText(textOfFlags(m_links.clangOptions().flags));
}

bool SourcePane::isLinked() const {
    return m_compiled.isSet() ? m_compiled.state() == CompiledSource::State::Compiled && !m_isSelectionStale
                              : !m_file.empty();
}

void SourcePane::showSelection() {
    const llvm::Value* value = m_editor.snapshot().find(m_editor.selection().current());
    const int line = static_cast<int>(value && isLinked() ? sourceLineOf(*value, m_file) : 0);
    if (isLinked())
        m_isLineSelected = line > 0;
    const QScopedValueRollback showing(m_isShowing, true);
    m_code->setLitLine(line);
}

void SourcePane::selectAtCursor() {
    if (m_isShowing || !m_code->hasFocus() || !isLinked())
        return;
    const std::vector<ValueId> values = valuesAtCursor();
    if (!values.empty())
        m_editor.selection().reveal(values.back());
    m_editor.selection().select(values);
}

/// Ids pass to a new module by likeness, which says nothing of lines. So the line stays, and the selection follows it.
void SourcePane::selectLineAgain() {
    if (!m_isSelectionStale || m_compiled.state() != CompiledSource::State::Compiled ||
        m_editor.document().hasUnreadText())
        return;
    if (m_compiled.isSet() && (m_isLineSelected || m_code->hasFocus()))
        m_editor.selection().select(valuesAtCursor());
    m_isSelectionStale = false;
    showSelection();
}

/// The first instruction comes last, and so is the current one, at which a breakpoint is set.
std::vector<ValueId> SourcePane::valuesAtCursor() const {
    std::vector<ValueId> values =
        valuesFromLine(m_editor.snapshot(), m_code->currentLine(), m_editor.selection().function(), m_file);
    std::ranges::reverse(values);
    return values;
}

} // namespace irloom

#include "views/navigation/Navigator.h"

#include "model/core/Names.h"
#include "model/listing/Demangle.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

#include <QScopedValueRollback>

namespace irloom {

namespace {

using ValueSet = llvm::SetVector<const llvm::Value*>;

QString spelled(const llvm::Value& value) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
    return QString::fromStdString(instruction ? describe(*instruction) : nameOf(value));
}

QString kindOf(const llvm::GlobalValue& global) {
    if (!llvm::isa<llvm::Function>(global))
        return Navigator::tr("global");
    return global.isDeclaration() ? Navigator::tr("declared function") : Navigator::tr("function");
}

/// The values with ids that `next` leads to from `start`, looking through constants that have none.
template <class Next>
std::vector<const llvm::Value*> reach(const Snapshot& snapshot, const llvm::Value& start, Next next) {
    ValueSet found;
    next(start, found);
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (llvm::isa<llvm::Constant>(found[index]) && !snapshot.idOf(found[index]))
            next(*found[index], found);
    }
    found.remove_if([&](const llvm::Value* value) { return !snapshot.find(snapshot.idOf(value)); });
    return {found.begin(), found.end()};
}

void addOperands(const llvm::Value& value, ValueSet& found) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&value);
    if (call && !call->isInlineAsm())
        found.insert(call->getCalledOperand());
    else if (const auto* user = llvm::dyn_cast<llvm::User>(&value); user && !llvm::isa<llvm::Function>(user))
        found.insert(user->value_op_begin(), user->value_op_end());
}

void addUsers(const llvm::Value& value, ValueSet& found) {
    found.insert(value.user_begin(), value.user_end());
}

} // namespace

Navigator::Navigator(Editor& editor, QWidget& host) : m_editor(editor), m_host(host), m_here(position()) {
    connect(&editor.selection(), &Selection::functionChanged, this, [this] {
        if (!m_isTravelling)
            leave();
        m_here = position();
        Q_EMIT historyChanged();
    });
    connect(&editor.selection(), &Selection::changed, this, [this] {
        m_here = position();
        Q_EMIT historyChanged();
    });
}

void Navigator::jumpTo(ValueId value) {
    if (!isElsewhere(value))
        return m_editor.selection().reveal(value);
    leave();
    arrive(value);
}

void Navigator::goToDefinition() {
    const Snapshot& snapshot = m_editor.snapshot();
    const llvm::Value* selected = snapshot.find(m_editor.selection().current());
    const auto used = selected ? reach(snapshot, *selected, addOperands) : std::vector<const llvm::Value*>();
    if (used.empty())
        m_editor.report(tr("Select a line that calls or uses something, to go to its definition."));
    else if (used.size() == 1)
        jumpTo(snapshot.idOf(used.front()));
    else
        offer(tr("Go to the definition of…"), used);
}

void Navigator::showUses(ValueId value) {
    const llvm::Value* used = m_editor.snapshot().find(value ? value : position());
    if (!used)
        return;
    const auto users = reach(m_editor.snapshot(), *used, addUsers);
    if (users.empty())
        m_editor.report(tr("Nothing uses %1.").arg(spelled(*used)));
    else
        offer(tr("Uses of %1").arg(spelled(*used)), users);
}

std::vector<Finder::Entry> Navigator::symbols() {
    const Snapshot& snapshot = m_editor.snapshot();
    std::vector<Finder::Entry> entries;
    const auto jump = [&](const llvm::Value& value) { return [this, id = snapshot.idOf(&value)] { jumpTo(id); }; };
    for (const llvm::GlobalValue& global : snapshot.module().global_values())
        entries.push_back(
            {readableName(global), kindOf(global), QString::fromStdString(global.getName().str()), true, jump(global)});
    if (const llvm::Function* function = snapshot.find(m_editor.selection().function())) {
        const LocalNames names(*function);
        for (const llvm::BasicBlock& block : *function)
            entries.push_back({QString::fromStdString(names(block)), tr("block"), {}, true, jump(block)});
    }
    return entries;
}

bool Navigator::canGoBack() const {
    return llvm::any_of(m_behind, [this](ValueId place) { return isElsewhere(place); });
}

bool Navigator::canGoForward() const {
    return llvm::any_of(m_ahead, [this](ValueId place) { return isElsewhere(place); });
}

ValueId Navigator::position() const {
    const Selection& selection = m_editor.selection();
    return selection.current() ? selection.current() : selection.function();
}

bool Navigator::isElsewhere(ValueId place) const {
    return place != m_here && m_editor.snapshot().find(place);
}

void Navigator::leave() {
    m_behind.push_back(m_here);
    m_ahead.clear();
}

void Navigator::arrive(ValueId value) {
    const QScopedValueRollback travelling(m_isTravelling, true);
    m_editor.selection().reveal(value);
    Q_EMIT historyChanged();
}

/// Places that were deleted since are passed over.
void Navigator::travel(std::vector<ValueId>& from, std::vector<ValueId>& to) {
    while (!from.empty()) {
        const ValueId place = from.back();
        from.pop_back();
        if (isElsewhere(place)) {
            to.push_back(m_here);
            return arrive(place);
        }
    }
}

/// Each value is shown as its line of the text, in the text's order.
void Navigator::offer(const QString& title, const std::vector<const llvm::Value*>& values) {
    const Document& document = m_editor.document();
    llvm::SmallVector<llvm::StringRef> lines;
    llvm::StringRef(document.text()).split(lines, '\n');
    std::multimap<unsigned, Finder::Entry> byLine;
    for (const llvm::Value* value : values) {
        const ValueId id = document.snapshot().idOf(value);
        const unsigned line = document.sourceMap().locationOf(id).line;
        const bool isWritten = line > 0 && !llvm::isa<llvm::BasicBlock>(value);
        const llvm::Function* function = enclosingFunction(*value);
        const QString owner = function ? readableName(*function) : QString();
        byLine.emplace(line,
                       Finder::Entry{isWritten ? QString::fromStdString(lines[line - 1].trim().str()) : spelled(*value),
                                     owner, owner, true, [this, id] { jumpTo(id); }});
    }
    const auto entries = llvm::make_second_range(byLine);
    new Finder(title, {entries.begin(), entries.end()}, m_editor.theme(), m_host);
}

} // namespace irloom

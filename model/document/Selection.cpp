#include "model/document/Selection.h"

#include "model/core/Names.h"
#include "model/document/Document.h"
#include "model/exercise/Exercise.h"
#include "model/listing/Demangle.h"

namespace irloom {

namespace {

bool exists(const Snapshot& snapshot, EdgeId edge) {
    const llvm::BasicBlock* from = snapshot.find(edge.from);
    return from && edge.successor < from->getTerminator()->getNumSuccessors();
}

} // namespace

FunctionId firstDefinition(const Snapshot& snapshot) {
    const auto isDefined = [](const llvm::Function& each) { return !each.empty(); };
    const llvm::Module& module = snapshot.module();
    for (const std::string& name : Exercise::of(snapshot.annotations().directives).toSolve) {
        if (const llvm::Function* task = module.getFunction(bareName(name)); task && isDefined(*task))
            return snapshot.idOf(task);
    }
    const llvm::Function* first = module.getFunction("main");
    if (first && isDefined(*first)) {
        // Rust's `main` only hands the author's own over to the runtime.
        for (const llvm::Instruction& instruction : first->getEntryBlock()) {
            for (const llvm::Value* operand : instruction.operand_values()) {
                const auto* handed = llvm::dyn_cast<llvm::Function>(operand);
                if (handed && isDefined(*handed) && demangledName(*handed).endsWith("::main"))
                    return snapshot.idOf(handed);
            }
        }
        return snapshot.idOf(first);
    }
    const auto found = llvm::find_if(module, isDefined);
    return found == module.end() ? FunctionId() : snapshot.idOf(&*found);
}

Selection::Selection(const Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_function(firstDefinition(document.snapshot())) {
    connect(&document, &Document::changed, this, &Selection::follow);
}

bool Selection::contains(ValueId value) const {
    return llvm::is_contained(m_values, value);
}

void Selection::select(std::vector<ValueId> values) {
    const Snapshot& snapshot = m_document.snapshot();
    const FunctionId owner = values.empty() ? FunctionId() : snapshot.functionOf(values.back());
    // Selecting a declaration leaves the graph in place, so that it can be dragged there.
    const bool hasGraph = owner && !snapshot.find(owner)->empty();
    set(hasGraph ? owner : m_function, std::move(values), std::nullopt);
}

void Selection::selectEdge(EdgeId edge) {
    set(m_document.snapshot().functionOf(edge.from), {}, edge);
}

void Selection::toggle(ValueId value) {
    std::vector<ValueId> values = m_values;
    if (std::erase(values, value) == 0)
        values.push_back(value);
    select(std::move(values));
}

void Selection::reveal(ValueId value) {
    select(value);
    if (contains(value))
        Q_EMIT revealed(value);
}

void Selection::set(FunctionId function, std::vector<ValueId> values, std::optional<EdgeId> edge) {
    const Snapshot& snapshot = m_document.snapshot();
    if (!snapshot.find(function))
        function = firstDefinition(snapshot);
    std::erase_if(values, [&](ValueId value) { return !snapshot.find(value); });
    if (edge && !exists(snapshot, *edge))
        edge.reset();
    const bool isOtherSelection = values != m_values || edge != m_edge;
    m_values = std::move(values);
    m_edge = edge;
    if (std::exchange(m_function, function) != function)
        Q_EMIT functionChanged(function);
    if (isOtherSelection)
        Q_EMIT changed();
}

void Selection::follow(const Change&) {
    set(m_function, m_values, m_edge);
}

} // namespace irloom

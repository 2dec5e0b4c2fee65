#pragma once

#include "model/algorithms/Trace.h"
#include "model/analysis/FlowGraph.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/JSON.h>

#include <functional>

namespace irloom {
class Snapshot;
}

namespace irloom::algorithms {

/// What an algorithm writes its trace with. Changes and lights belong to the step that `say` ends next.
class Recorder {
public:
    static constexpr std::size_t mostSteps = 100'000;
    static constexpr std::size_t mostChanges = 3'000'000;
    static constexpr std::size_t mostWork = 40'000'000;

    /// `function` is `original`, or a copy of it that the algorithm may change.
    Recorder(const Snapshot& snapshot, const llvm::Function& original, llvm::Function& function);

    llvm::Function& function() const { return m_graph.function(); }
    /// These two are of the function as it was at the start.
    const FlowGraph& graph() const { return m_graph; }
    llvm::BasicBlock* block(BlockIndex index) const { return m_blocks[index]; }

    /// As the user's text has it. A named block has no `%`, and an instruction without a result is "the store".
    std::string name(const llvm::Value* value);
    /// Of a value that the algorithm made, and has put in the function. It is lit where `place` is.
    void introduce(const llvm::Value* value, const llvm::Value* place);

    TableIndex table(std::string title, Table::Shape shape, std::optional<TableIndex> standsInFor = {});
    RowIndex row(TableIndex table, std::string label, const llvm::Value* subject = nullptr);
    /// A table of one row.
    RowIndex list(const std::string& title, Table::Shape shape) { return row(table(title, shape), title); }
    Word word(llvm::StringRef text);

    void assign(RowIndex row, const std::vector<Word>& words);
    void set(RowIndex row, llvm::StringRef text) { assign(row, {word(text)}); }
    void push(RowIndex row, llvm::StringRef text) { enter(row, m_rows[row].size(), word(text)); }
    void pop(RowIndex row) { leave(row, m_rows[row].size() - 1); }
    void popFront(RowIndex row) { leave(row, 0); }
    void badge(const llvm::Value* value, const std::string& text);
    void strike(const llvm::Value* value);
    void light(const llvm::Value* value);
    void lightEdges(const llvm::BasicBlock* from, const llvm::BasicBlock* to);

    Diagram& diagram() { return m_trace.diagram; }
    void show(NodeIndex node, NodeLook look);
    void focus(NodeIndex node) { m_next.node = node; }
    void connect(NodeIndex first, NodeIndex second);

    template <class... Arguments>
    void say(unsigned line, const llvm::Value* subject, const char* pattern, Arguments&&... arguments) {
        endStep(line, subject, sentence(pattern, std::forward<Arguments>(arguments)...));
    }

    /// Counts work that leaves no change behind.
    void spend(std::size_t work) { m_work += work; }
    /// The trace will be refused, so an algorithm whose work is more than linear gives up.
    bool isFull() const;

    void noteChangedFunction() { m_trace.changesFunction = true; }
    Trace take() { return std::move(m_trace); }

    /// Makes the `result` of the JSON. It holds no pointer into the function.
    std::function<llvm::json::Object()> result;

private:
    struct Known {
        std::string name;
        ValueId id;
        std::optional<BlockIndex> block;
        bool isNew = false;
    };

    void endStep(unsigned line, const llvm::Value* subject, std::string says);
    void enter(RowIndex row, std::size_t position, Word word);
    void leave(RowIndex row, std::size_t position);
    void mark(TableIndex table, const llvm::Value* value, const std::string& text);
    ValueId idOf(const llvm::Value* value) const;

    FlowGraph m_graph;
    std::vector<llvm::BasicBlock*> m_blocks;
    llvm::DenseMap<const llvm::Value*, Known> m_locals;
    llvm::DenseMap<const llvm::Value*, std::string> m_constants;
    llvm::DenseMap<std::pair<TableIndex, std::uint32_t>, RowIndex> m_marks;
    llvm::StringMap<Word> m_words;
    std::vector<std::vector<Word>> m_rows;
    /// For each word; all false between calls of `assign`.
    std::vector<bool> m_isWanted;
    Trace m_trace;
    TraceStep m_next;
    std::size_t m_work = 0;
    std::size_t m_links = 0;
};

/// For a sentence: "a", "a and b", "a, b, c, d and 3 more", or "nothing".
std::string listed(const std::vector<std::string>& names);

} // namespace irloom::algorithms

#pragma once

#include <llvm/ADT/FunctionExtras.h>

#include <memory>
#include <vector>

namespace llvm {
class DbgRecord;
class Value;
} // namespace llvm

namespace irloom {

class Snapshot;

/// The primitive changes of one edit, which it can take back and make again.
/// Nothing is deleted while a journal may need it: what leaves the module is detached, and the journal owns it.
class Journal {
public:
    /// Exchanges some state of the module with state that it holds, and so is its own inverse.
    using Flip = llvm::unique_function<void()>;

    explicit Journal(std::shared_ptr<Snapshot> snapshot);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    /// Deletes what the edit removed or, if it is undone, what it made.
    ~Journal();

    /// Flips once, and records it.
    void perform(Flip flip);
    void noteMade(llvm::Value& value) { m_made.push_back(&value); }
    void noteMade(llvm::DbgRecord& record) { m_madeRecords.push_back(&record); }
    void noteRemoved(llvm::Value& value) { m_removed.push_back(&value); }
    void noteRemoved(llvm::DbgRecord& record) { m_removedRecords.push_back(&record); }

    void undo();
    void redo();

    bool isEmpty() const { return m_flips.empty(); }
    /// Roughly the memory that it keeps alive.
    std::size_t bytes() const;

private:
    std::shared_ptr<Snapshot> m_snapshot;
    std::vector<Flip> m_flips;
    std::vector<llvm::Value*> m_made;
    std::vector<llvm::Value*> m_removed;
    std::vector<llvm::DbgRecord*> m_madeRecords;
    std::vector<llvm::DbgRecord*> m_removedRecords;
    bool m_isDone = true;
};

} // namespace irloom

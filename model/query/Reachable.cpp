#include "model/query/Reachable.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {
namespace {

class Search {
public:
    explicit Search(llvm::ArrayRef<llvm::Constant*> avoided) : m_seen(avoided.begin(), avoided.end()) {}

    void add(llvm::Value* value) {
        if (auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(value); constant && m_seen.insert(constant).second)
            m_todo.push_back(constant);
    }

    Globals finish() {
        while (!m_todo.empty())
            visit(*m_todo.pop_back_val());
        return std::move(m_globals);
    }

private:
    void visit(llvm::Constant& constant) {
        addOperands(constant);
        if (auto* global = llvm::dyn_cast<llvm::GlobalValue>(&constant))
            m_globals.insert(global);
        if (auto* function = llvm::dyn_cast<llvm::Function>(&constant))
            for (llvm::Instruction& instruction : llvm::instructions(*function))
                addOperands(instruction);
    }

    void addOperands(llvm::User& user) {
        for (llvm::Value* operand : user.operand_values())
            add(operand);
    }

    llvm::SmallPtrSet<llvm::Constant*, 32> m_seen;
    llvm::SmallVector<llvm::Constant*> m_todo;
    Globals m_globals;
};

} // namespace

Globals reachableFrom(llvm::ArrayRef<llvm::Constant*> roots, llvm::ArrayRef<llvm::Constant*> avoided) {
    Search search(avoided);
    for (llvm::Constant* root : roots)
        search.add(root);
    return search.finish();
}

} // namespace irloom

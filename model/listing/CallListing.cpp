#include "model/listing/CallListing.h"

#include "model/core/Refusal.h"
#include "model/core/Snapshot.h"
#include "model/listing/Demangle.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

using Functions = llvm::SetVector<const llvm::Function*>;

/// A longer name goes on in rows below, so that many callees fit side by side.
constexpr qsizetype nameColumns = 22;
constexpr qsizetype longestName = 5 * nameColumns;

const llvm::Function* calleeOf(const llvm::Value& value) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&value);
    const auto* callee =
        call ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCastsAndAliases()) : nullptr;
    return callee && !callee->isIntrinsic() ? callee : nullptr;
}

struct Calls {
    explicit Calls(const llvm::Module& module) {
        for (const llvm::Function& function : module) {
            if (!function.isIntrinsic())
                all.insert(&function);
            for (const llvm::Instruction& instruction : llvm::instructions(function)) {
                if (const llvm::Function* callee = calleeOf(instruction)) {
                    callees[&function].insert(callee);
                    callers[callee].insert(&function);
                }
            }
        }
    }

    Functions all;
    std::map<const llvm::Function*, Functions> callees;
    std::map<const llvm::Function*, Functions> callers;
};

void addSome(Functions& shown, const Functions& neighbours) {
    const std::size_t limit = shown.size() + CallListing::mostNeighbours;
    for (const llvm::Function* neighbour : neighbours) {
        if (shown.size() < limit)
            shown.insert(neighbour);
    }
}

/// The layout starts from the first block, so that is one which nothing calls, if there is one.
std::vector<const llvm::Function*> rootsFirst(Calls& calls, const Functions& shown) {
    std::multimap<std::pair<bool, bool>, const llvm::Function*> ranked;
    for (const llvm::Function* function : shown) {
        const bool isCalled = llvm::any_of(calls.callers[function], [&](const llvm::Function* caller) {
            return caller != function && shown.contains(caller);
        });
        ranked.emplace(std::pair(isCalled, calls.callees[function].empty()), function);
    }
    const auto functions = llvm::make_second_range(ranked);
    return {functions.begin(), functions.end()};
}

QString titleOf(const llvm::Function& function) {
    const QString name = readableName(function);
    return name.size() > longestName ? name.left(longestName - 1) + u'…' : name;
}

LineListing summaryOf(Calls& calls, const Functions& shown, const llvm::Function& function, ValueId id) {
    const std::string size =
        function.isDeclaration() ? "declared" : counted(function.getInstructionCount(), "instruction");
    LineListing line{id.as<InstructionId>()};
    const auto addRow = [&](const std::string& text, TokenKind kind) {
        line.rows.push_back({QString::fromStdString(text), {{{0, static_cast<int>(text.size())}, kind}}});
    };
    const QString name = titleOf(function);
    for (qsizetype start = nameColumns; start < name.size(); start += nameColumns)
        line.rows.push_back({name.mid(start, nameColumns)});
    addRow(size, TokenKind::Comment);
    for (const auto& [neighbours, noun] :
         {std::pair{&calls.callers[&function], "caller"}, {&calls.callees[&function], "callee"}}) {
        const auto lacking = llvm::count_if(*neighbours, [&](const auto* each) { return !shown.contains(each); });
        if (lacking > 0)
            addRow("+ " + counted(lacking, noun), TokenKind::Label);
    }
    return line;
}

} // namespace

CallListing listCalls(const Snapshot& snapshot, const std::vector<FunctionId>& grown) {
    Calls calls(snapshot.module());
    Functions reached;
    for (const FunctionId id : grown) {
        if (const llvm::Function* function = snapshot.find(id)) {
            reached.insert(function);
            addSome(reached, calls.callees[function]);
            addSome(reached, calls.callers[function]);
        }
    }
    const auto shown = rootsFirst(calls, reached);
    CallListing listing{.total = calls.all.size()};
    for (const llvm::Function* function : shown) {
        const FunctionId id = snapshot.idOf(function);
        BlockListing block{id.as<BlockId>(), titleOf(*function).left(nameColumns)};
        for (const llvm::Function* callee : calls.callees[function]) {
            if (const auto found = std::ranges::find(shown, callee); found != shown.end())
                block.ports.push_back({static_cast<int>(found - shown.begin())});
        }
        block.lines = {summaryOf(calls, reached, *function, id)};
        listing.graph.blocks.push_back(std::move(block));
    }
    return listing;
}

} // namespace irloom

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

constexpr int longestName = 48;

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

/// It does not pass through a declaration: two functions are not near because both print.
Functions neighbourhood(Calls& calls, const llvm::Function& focus) {
    Functions near;
    near.insert(&focus);
    for (std::size_t index = 0; index < near.size(); ++index) {
        if (index > 0 && near[index]->isDeclaration())
            continue;
        for (const auto [caller, callee] : llvm::zip_longest(calls.callers[near[index]], calls.callees[near[index]])) {
            for (const auto& each : {caller, callee}) {
                if (each && near.size() < CallListing::mostFunctions)
                    near.insert(*each);
            }
        }
    }
    return near;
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

LineListing summaryOf(const llvm::Function& function, std::size_t calleesLeftOut, ValueId id) {
    std::string summary = function.isDeclaration() ? "declared" : counted(function.size(), "block");
    if (calleesLeftOut > 0)
        summary += ", " + counted(calleesLeftOut, "more callee");
    Row row{QString::fromStdString(summary), {{{0, static_cast<int>(summary.size())}, TokenKind::Comment}}};
    return {id.as<InstructionId>(), {std::move(row)}};
}

QString titleOf(const llvm::Function& function) {
    const QString name = readableName(function);
    return name.size() > longestName ? name.left(longestName - 1) + u'…' : name;
}

} // namespace

CallListing listCalls(const Snapshot& snapshot, FunctionId focus) {
    Calls calls(snapshot.module());
    const bool isSmall = calls.all.size() <= CallListing::mostFunctions;
    const llvm::Function* centre = snapshot.find(focus);
    const auto shown = rootsFirst(calls, isSmall ? calls.all : neighbourhood(calls, centre ? *centre : *calls.all[0]));
    CallListing listing{.total = calls.all.size()};
    for (const llvm::Function* function : shown) {
        const FunctionId id = snapshot.idOf(function);
        BlockListing block{id.as<BlockId>(), titleOf(*function)};
        for (const llvm::Function* callee : calls.callees[function]) {
            if (const auto found = std::ranges::find(shown, callee); found != shown.end())
                block.ports.push_back({static_cast<int>(found - shown.begin())});
        }
        block.lines = {summaryOf(*function, calls.callees[function].size() - block.ports.size(), id)};
        listing.graph.blocks.push_back(std::move(block));
    }
    return listing;
}

} // namespace irloom

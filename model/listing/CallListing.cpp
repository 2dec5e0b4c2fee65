#include "model/listing/CallListing.h"

#include "model/core/Refusal.h"
#include "model/core/Snapshot.h"
#include "model/listing/Demangle.h"
#include "model/listing/ShortNames.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <QRegularExpression>

namespace irloom {

namespace {

using Functions = llvm::SetVector<const llvm::Function*>;

/// A name is kept to this where it can be, so that many callees fit side by side.
constexpr qsizetype nameColumns = 24;
constexpr qsizetype longestTitle = 56;
constexpr qsizetype mostNameRows = 4;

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

QString titleOf(const llvm::Function& function, const ShortNames& names) {
    const qsizetype needed = names.shortest(function.getName()).size();
    if (needed > 0)
        return names.within(function.getName(), std::clamp(needed, nameColumns, longestTitle));
    const QString name = readableName(function);
    return name.size() > longestTitle ? name.first(longestTitle / 2) + u'…' + name.last(longestTitle / 2) : name;
}

/// Rows end only between words.
QStringList wrapName(const QString& name, qsizetype columns) {
    static const QRegularExpression afterWord(R"((?<=::|[ <])(?![<=(])|(?<=\()(?!\)))");
    QStringList rows{QString()};
    for (const QString& word : name.split(afterWord)) {
        if (!rows.last().isEmpty() && rows.last().size() + word.size() > columns) {
            if (rows.size() == mostNameRows) {
                rows.last() += u'…';
                break;
            }
            rows << QString();
        }
        rows.last() += word.size() > longestTitle ? word.first(longestTitle) + u'…' : word;
    }
    return rows;
}

LineListing summaryOf(Calls& calls, const Functions& shown, const llvm::Function& function, const BlockListing& block) {
    const std::string size =
        function.isDeclaration() ? "declared" : counted(function.getInstructionCount(), "instruction");
    LineListing line{block.id.as<InstructionId>()};
    const auto addRow = [&](const std::string& text, TokenKind kind) {
        line.rows.push_back({QString::fromStdString(text), {{{0, static_cast<int>(text.size())}, kind}}});
    };
    if (const QString name = demangledName(function); !name.isEmpty() && !block.name.startsWith(name)) {
        // A block is wider than its heading.
        for (const QString& row : wrapName(name, std::max(nameColumns, block.name.size()) + 10))
            line.rows.push_back({row});
    }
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
    ShortNames names;
    names.setSymbols(llvm::to_vector(llvm::map_range(shown, std::mem_fn(&llvm::Function::getName))));
    QHash<QString, int> uses;
    for (const llvm::Function* function : shown) {
        BlockListing block{snapshot.idOf(function).as<BlockId>(), titleOf(*function, names)};
        // The forms of a destructor have one source name, as have the instances of a generic function in Rust.
        if (const int use = ++uses[block.name]; use > 1)
            block.name += QString(" #%1").arg(use);
        for (const llvm::Function* callee : calls.callees[function]) {
            if (const auto found = std::ranges::find(shown, callee); found != shown.end())
                block.ports.push_back({static_cast<int>(found - shown.begin())});
        }
        block.lines = {summaryOf(calls, reached, *function, block)};
        listing.graph.blocks.push_back(std::move(block));
    }
    return listing;
}

} // namespace irloom

#include "codegen/common/builder/BodyWriter.h"
#include "codegen/common/builder/BuilderCode.h"
#include "codegen/common/builder/Expressions.h"
#include "model/core/Refusal.h"
#include "model/core/Snapshot.h"

namespace irloom {
namespace {

using namespace cpp;
using Parts = llvm::SmallPtrSet<const llvm::Value*, 8>;

/// An excerpt is written while the window waits.
constexpr std::size_t mostInstructions = 2000;
/// Its view wraps lines to whatever room there is, so only long lists of constants are broken.
constexpr std::size_t lineWidth = 400;

/// The chosen parts of one function. A chosen function or block brings all that is in it.
Pieces makeBody(Script& script, const llvm::Function& function, const Parts& chosen) {
    BodyWriter body(script, function);
    const bool isWhole = chosen.contains(&function);
    if (isWhole || llvm::any_of(function.args(), [&](const llvm::Argument& each) { return chosen.contains(&each); }))
        body.nameArguments();
    std::vector<const llvm::Instruction*> instructions;
    for (const llvm::BasicBlock& block : function) {
        const bool isBlockChosen = isWhole || chosen.contains(&block);
        if (isBlockChosen && instructions.size() < mostInstructions)
            body.makeBlock(block);
        for (const llvm::Instruction& instruction : block)
            if (isBlockChosen || chosen.contains(&instruction))
                instructions.push_back(&instruction);
    }
    body.makeInstructions(llvm::ArrayRef(instructions).take_front(mostInstructions));
    Pieces statements = body.statements();
    if (instructions.size() > mostInstructions)
        statements.push_back(sentence("// ... and {0}. Select a block to see its code, or export the module.",
                                      counted(instructions.size() - mostInstructions, "more instruction")));
    return statements;
}

} // namespace

llvm::Expected<BuilderCode> builderExcerpt(llvm::ArrayRef<const llvm::Value*> parts) {
    Script script;
    const Parts chosen(llvm::from_range, parts);
    llvm::SmallPtrSet<const llvm::Function*, 2> written;
    Pieces statements;
    for (const llvm::Value* part : parts) {
        if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(part))
            llvm::append_range(statements, describeGlobal(script, *global));
        if (const llvm::Function* function = enclosingFunction(*part); function && written.insert(function).second)
            llvm::append_range(statements, makeBody(script, *function, chosen));
    }
    IRLOOM_TRY(script.check());
    Pieces definitions = script.definitions();
    llvm::append_range(definitions, script.cycles());
    std::string used = layOut(definitions, {}, lineWidth);
    const std::string made = layOut(statements, {}, lineWidth);
    if (!used.empty() && !made.empty())
        used += '\n';
    const bool makesGlobal = llvm::any_of(parts, llvm::IsaPred<llvm::GlobalValue>);
    return BuilderCode{used + made, script.omitsDebugInfo(),
                       makesGlobal ? 1 : static_cast<int>(llvm::count(used, '\n')) + 1};
}

} // namespace irloom

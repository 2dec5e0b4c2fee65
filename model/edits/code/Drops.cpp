#include "model/edits/code/Drops.h"

#include "model/catalogue/Intrinsics.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/code/InsertCode.h"
#include "model/edits/flow/Restructuring.h"
#include "model/edits/surgery/Lookup.h"

namespace irloom {

namespace {

/// `{0}` is the block where the pattern starts and `{1}` the one where it ends.
const char* textOf(Pattern pattern) {
    switch (pattern) {
    case Pattern::IfElse:
        return "br i1 ?, label %then, label %else\n"
               "then:\n br label {1}\n"
               "else:\n br label {1}\n";
    case Pattern::While:
        return "br label %while.test\n"
               "while.test:\n br i1 ?, label %while.body, label {1}\n"
               "while.body:\n br label %while.test\n";
    case Pattern::For:
        return "br label %for.test\n"
               "for.test:\n %i = phi i32 [ 0, {0} ], [ %i.next, %for.body ]\n %more = icmp slt i32 %i, ?\n"
               " br i1 %more, label %for.body, label {1}\n"
               "for.body:\n %i.next = add i32 %i, 1\n br label %for.test\n";
    case Pattern::Printf:
    case Pattern::None:
        break;
    }
    return "@format = private constant [4 x i8] c\"%d\\0A\\00\"\n"
           "%printed = call i32 (ptr, ...) @printf(ptr @format, i32 ?)\n";
}

/// A name that the pattern's own cannot hide.
constexpr llvm::StringLiteral startAlias = "irloom.here";
constexpr llvm::StringLiteral endAlias = "irloom.after";

llvm::Expected<ValueId> insertText(Transaction& transaction, const std::string& text, Position position) {
    auto snippet = prepareSnippet(transaction.snapshot(), transaction.snapshot().functionOf(position.block), text,
                                  CodeSource::Pasted);
    IRLOOM_TRY(snippet);
    return Edit(InsertCode{std::move(*snippet), position}).apply(transaction);
}

} // namespace

llvm::Error DropPattern::check(const Snapshot& snapshot) const {
    auto point = landingPoint(snapshot, position, false);
    IRLOOM_TRY(point);
    return pattern == Pattern::Printf ? llvm::Error::success() : SplitBlock{snapshot.idOf(&*point)}.check(snapshot);
}

llvm::Expected<ValueId> DropPattern::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    if (pattern == Pattern::Printf)
        return insertText(transaction, textOf(pattern), position);
    const llvm::Instruction& point = llvm::cantFail(landingPoint(snapshot, position, false));
    auto tail =
        Edit(SplitBlock{snapshot.idOf(&point), freeLocalName(*point.getFunction(), endAlias)}).apply(transaction);
    IRLOOM_TRY(tail);
    llvm::BasicBlock& start = *snapshot.find(position.block);
    llvm::Value& end = *snapshot.find(*tail);
    const std::string startName = start.getName().str();
    transaction.setName(start, freeLocalName(*start.getParent(), startAlias));
    auto subject = insertText(transaction, sentence(textOf(pattern), nameOf(start), nameOf(end)), {position.block});
    transaction.setName(start, "");
    // The pattern may have taken the block's own name meanwhile, and must give it back.
    if (llvm::Value* holder = findLocal(*start.getParent(), spell('%', startName)); holder && !startName.empty())
        transaction.setName(*holder, freeLocalName(*start.getParent(), startName));
    transaction.setName(start, startName);
    transaction.setName(end, freeLocalName(*start.getParent(), pattern == Pattern::IfElse ? "join" : "after"));
    return subject;
}

llvm::Error DropIntrinsic::check(const Snapshot& snapshot) const {
    IRLOOM_TRY(landingPoint(snapshot, position, false));
    return overloads ? checkOverloads(intrinsic, *overloads) : llvm::Error::success();
}

llvm::Expected<ValueId> DropIntrinsic::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    const std::vector<llvm::Type*> types = overloads.value_or(usualOverloads(intrinsic, snapshot.context()));
    llvm::FunctionType* type = llvm::Intrinsic::getType(snapshot.context(), intrinsic, types);
    const std::string name = llvm::Intrinsic::getName(intrinsic, types, &snapshot.module(), type);
    llvm::GlobalValue* callee = snapshot.module().getNamedValue(name);
    if (!callee) {
        callee = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage,
                                        snapshot.module().getDataLayout().getProgramAddressSpace(), name);
        transaction.add(*callee, nullptr);
    }
    return Edit(DropInstruction{paletteItem(Opcode::Call), position, snapshot.idOf(callee)}).apply(transaction);
}

Edit dropOf(const PaletteItem& item, Position position) {
    if (item.pattern != Pattern::None)
        return DropPattern{item.pattern, position};
    if (item.intrinsic != 0)
        return DropIntrinsic{item.intrinsic, position};
    return DropInstruction{item, position};
}

} // namespace irloom

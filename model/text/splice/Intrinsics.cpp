#include "model/text/splice/Intrinsics.h"

#include "model/text/Scanner.h"
#include "model/text/splice/ItemMerge.h"
#include "model/text/splice/Mentions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>

namespace irloom {
namespace {

/// Enough of the types in a call or a declaration to tell two forms apart, however its pointers are spelled.
std::vector<std::string> formOf(llvm::StringRef code) {
    const std::vector<Token> tokens = scan(code);
    const auto name = std::ranges::find(tokens, Lexeme::Global, &Token::kind);
    std::vector<std::string> form{
        std::any_of(tokens.begin(), name, [](const Token& token) { return token.is("void"); }) ? "void" : ""};
    int depth = 0;
    int tokensOfType = 0;
    for (auto token = name; token != tokens.end() && ++token != tokens.end() && (depth += token->nesting()) > 0;) {
        if (token == name + 1 || (depth == 1 && token->is(","))) {
            form.emplace_back();
            tokensOfType = token[1].is("<") ? 4 : 1;
        } else if (token->is("ptr") || token->is("*")) {
            form.back() = "ptr";
            tokensOfType = 0;
        } else if (tokensOfType-- > 0) {
            form.back() += token->text;
        }
    }
    return form;
}

llvm::Function* intrinsicCalledBy(const llvm::Value* value) {
    const auto* call = llvm::dyn_cast_or_null<llvm::CallBase>(value);
    auto* callee = call ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
    return callee && callee->isIntrinsic() ? callee : nullptr;
}

/// Upgrading a lifetime marker leaves behind a declaration that has not.
bool hasItsSignature(llvm::Function& intrinsic) {
    llvm::SmallVector<llvm::Type*> overloads;
    return llvm::Intrinsic::getIntrinsicSignature(&intrinsic, overloads);
}

using Intrinsics = llvm::SmallSetVector<llvm::Function*, 4>;

/// Those that `global` uses other than in a proper call.
Intrinsics intrinsicsMisusedBy(const llvm::GlobalValue& global) {
    Intrinsics misused;
    const auto inspect = [&](const llvm::User& user) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(&user);
        for (const llvm::Use& use : user.operands()) {
            auto* function = llvm::dyn_cast_or_null<llvm::Function>(use.get());
            if (function && function->isIntrinsic() &&
                !(call && call->isCallee(&use) && call->getFunctionType() == function->getFunctionType() &&
                  hasItsSignature(*function)))
                misused.insert(function);
        }
    };
    inspect(global);
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&global))
        llvm::for_each(llvm::instructions(*function), inspect);
    return misused;
}

/// Empty unless the text declares it in an old form.
std::vector<std::string> oldFormOf(const Snapshot& snapshot, const llvm::Function& intrinsic) {
    const std::optional<std::size_t> index = snapshot.text().itemOf(snapshot.idOf(&intrinsic));
    if (!index)
        return {};
    std::vector<std::string> written = formOf(snapshot.text().items()[*index].codeOf(0));
    if (written == formOf(printItem(snapshot, intrinsic).statements.front().code))
        written.clear();
    return written;
}

/// The intrinsics that are declared in an old form, and that an item uses in another way.
Intrinsics intrinsicsAtOdds(const Snapshot& snapshot, const TextItem& item) {
    Intrinsics atOdds = intrinsicsMisusedBy(*snapshot.find(item.owner()));
    atOdds.remove_if([&](const llvm::Function* each) { return oldFormOf(snapshot, *each).empty(); });
    llvm::SmallDenseMap<const llvm::Function*, std::vector<std::string>> oldForms;
    for (std::size_t part = 1; part < item.partCount(); ++part) {
        llvm::Function* callee = intrinsicCalledBy(snapshot.ids().valueOf(item.part(part).id));
        if (!callee)
            continue;
        const auto [oldForm, isFirst] = oldForms.try_emplace(callee);
        if (isFirst)
            oldForm->second = oldFormOf(snapshot, *callee);
        if (!oldForm->second.empty() && item.codeOf(part).contains((callee->getName() + "(").str()) &&
            formOf(item.codeOf(part)) != oldForm->second)
            atOdds.insert(callee);
    }
    return atOdds;
}

/// The statements of `item` that may be in the old form of `intrinsic`.
MovedIds oldStatementsOf(const Snapshot& snapshot, const TextItem& item, const llvm::Function& intrinsic) {
    MovedIds old;
    const auto* function = llvm::dyn_cast_or_null<llvm::Function>(snapshot.find(item.owner()));
    if (function == &intrinsic)
        return {item.owner()};
    if (!function || !mayMention(item, '@', intrinsic.getName()))
        return old;
    for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
        if (item.isIrregular || intrinsicCalledBy(&instruction) == &intrinsic)
            old.insert(snapshot.idOf(&instruction));
    }
    return old;
}

} // namespace

void moderniseIntrinsics(const TextWriter& writer, Definitions& definitions, std::vector<GlobalId>& rewritten) {
    const Snapshot& snapshot = writer.snapshot();
    // The list grows.
    for (std::size_t next = 0; next < rewritten.size(); ++next) {
        const TextItem& caller = writer.items()[*writer.text().itemOf(rewritten[next])];
        for (const llvm::Function* intrinsic : intrinsicsAtOdds(snapshot, caller)) {
            for (const auto [index, item] : llvm::enumerate(writer.items())) {
                const MovedIds old = oldStatementsOf(snapshot, item, *intrinsic);
                if (old.empty())
                    continue;
                const llvm::GlobalValue* global = snapshot.find(item.owner());
                const PrintedItem printed = printItem(snapshot, *global);
                std::string text = mergeItem(item, printed, printed, writer.text().habits(), {}, old);
                if (text == item.text)
                    continue;
                definitions.noteChange(item.text, text);
                rewritten.push_back(item.owner());
                writer.replace(index, std::move(text), global);
            }
        }
    }
}

std::vector<llvm::GlobalValue*> intrinsicsToDeclare(const Snapshot& snapshot, llvm::ArrayRef<GlobalId> rewritten) {
    llvm::SetVector<llvm::GlobalValue*, std::vector<llvm::GlobalValue*>> misused;
    for (const GlobalId id : rewritten)
        misused.insert_range(intrinsicsMisusedBy(*snapshot.find(id)));
    misused.remove_if(
        [&](const llvm::GlobalValue* each) { return snapshot.text().itemOf(snapshot.idOf(each)).has_value(); });
    return misused.takeVector();
}

} // namespace irloom

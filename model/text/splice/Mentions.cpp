#include "model/text/splice/Mentions.h"

#include "model/core/Names.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/ValueSymbolTable.h>

namespace irloom {

bool mayMention(const TextItem& item, char sigil, llvm::StringRef bare) {
    const llvm::StringRef text = item.text;
    // A name with odd bytes can be spelled in many ways, all of them in quotes.
    if (!llvm::all_of(bare, llvm::isPrint) || bare.contains('"') || bare.contains('\\'))
        return text.contains(std::string{sigil, '"'});
    for (std::size_t at = text.find(bare, 1); at != llvm::StringRef::npos; at = text.find(bare, at + 1)) {
        const llvm::StringRef after = text.substr(at + bare.size(), 1);
        if ((text[at - 1] == sigil || text[at - 1] == '"') && (after.empty() || !llvm::isAlnum(after.front())))
            return true;
    }
    return false;
}

std::vector<llvm::StringRef> mentionsOfStruct(const Snapshot& snapshot, const TextItem& item, llvm::StringRef bare) {
    std::vector<llvm::StringRef> mentions;
    if (!mayMention(item, '%', bare))
        return mentions;
    const auto* function = llvm::dyn_cast_or_null<llvm::Function>(snapshot.find(item.owner()));
    const bool namesLocal = function && function->getValueSymbolTable()->lookup(bare);
    const std::vector<Token> tokens = scan(item.text);
    for (const auto [index, token] : llvm::enumerate(tokens)) {
        const Token next = index + 1 < tokens.size() ? tokens[index + 1] : Token();
        if (token.kind == Lexeme::Local && bareName(token.text) == bare &&
            (!namesLocal || next.is("*") || next.is("addrspace")))
            mentions.push_back(token.text);
    }
    return mentions;
}

} // namespace irloom

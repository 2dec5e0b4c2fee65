#include "model/core/Names.h"

#include "model/core/Snapshot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRPrintingPasses.h>
#include <llvm/IR/ValueSymbolTable.h>

namespace irloom {

namespace {

/// The unnamed locals with the numbers that they have in the text.
std::vector<std::pair<llvm::Value*, unsigned>> numberedLocalsOf(const llvm::Function& function) {
    const Snapshot* snapshot = Snapshot::of(function.getParent());
    const auto* gaps =
        snapshot && !snapshot->annotations().localNumbers.empty() ? &snapshot->annotations().localNumbers : nullptr;
    unsigned next = 0;
    std::vector<std::pair<llvm::Value*, unsigned>> numbered;
    for (llvm::Value* value : unnamedLocalsOf(function)) {
        if (gaps) {
            if (const auto found = gaps->find(snapshot->idOf(value)); found != gaps->end())
                next = std::max(next, found->second);
        }
        numbered.emplace_back(value, next++);
    }
    return numbered;
}

std::string printAsOperand(const llvm::Value& value) {
    std::string text;
    llvm::raw_string_ostream out(text);
    const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&value);
    if (const Snapshot* snapshot = global && !global->hasName() ? Snapshot::of(global->getParent()) : nullptr) {
        const auto& numbers = snapshot->annotations().globalNumbers;
        if (const auto found = numbers.find(snapshot->idOf(global)); found != numbers.end())
            return "@" + std::to_string(found->second);
    }
    value.printAsOperand(out, false);
    return text;
}

std::string freeName(llvm::StringRef wish, llvm::function_ref<bool(llvm::StringRef)> isTaken) {
    if (wish.empty() || !isTaken(wish))
        return wish.str();
    const llvm::StringRef stem = wish.rtrim("0123456789").empty() ? wish : wish.rtrim("0123456789");
    for (unsigned number = 2;; ++number) {
        std::string name = stem.str() + std::to_string(number);
        if (!isTaken(name))
            return name;
    }
}

} // namespace

std::vector<llvm::Value*> unnamedLocalsOf(const llvm::Function& function) {
    std::vector<llvm::Value*> locals;
    const auto add = [&](const llvm::Value& value) {
        if (!value.hasName() && !value.getType()->isVoidTy())
            locals.push_back(const_cast<llvm::Value*>(&value));
    };
    llvm::for_each(function.args(), add);
    for (const llvm::BasicBlock& block : function) {
        add(block);
        llvm::for_each(block, add);
    }
    return locals;
}

std::string nameOf(const llvm::Value& value) {
    const llvm::Function* function = enclosingFunction(value);
    if (function && function != &value && !value.hasName())
        return LocalNames(*function)(value);
    return printAsOperand(value);
}

std::string nameOf(const llvm::Type& type) {
    std::string text;
    llvm::raw_string_ostream out(text);
    type.print(out, false, true);
    return text;
}

std::string describe(const llvm::Instruction& instruction) {
    return instruction.getType()->isVoidTy() ? std::string("this ") + instruction.getOpcodeName() : nameOf(instruction);
}

LocalNames::LocalNames(const llvm::Function& function) {
    const auto numbered = numberedLocalsOf(function);
    m_numbers.reserve(numbered.size());
    m_numbers.insert(numbered.begin(), numbered.end());
}

std::string LocalNames::operator()(const llvm::Value& value) const {
    const auto found = m_numbers.find(&value);
    return found == m_numbers.end() ? printAsOperand(value) : "%" + std::to_string(found->second);
}

std::string spell(char sigil, llvm::StringRef name) {
    std::string text(1, sigil);
    llvm::raw_string_ostream out(text);
    if (!name.empty())
        llvm::printLLVMNameWithoutPrefix(out, name);
    return text;
}

std::string bareName(llvm::StringRef spelled) {
    spelled = spelled.trim();
    if (spelled.starts_with("%") || spelled.starts_with("@"))
        spelled = spelled.drop_front();
    if (spelled.size() >= 2 && spelled.starts_with("\"") && spelled.ends_with("\""))
        return unescape(spelled.drop_front().drop_back());
    return spelled.str();
}

std::string unescape(llvm::StringRef text) {
    std::string bytes;
    while (!text.empty()) {
        if (text.consume_front("\\\\")) {
            bytes += '\\';
        } else if (text.size() >= 3 && text[0] == '\\' && llvm::isHexDigit(text[1]) && llvm::isHexDigit(text[2])) {
            bytes += static_cast<char>(llvm::hexFromNibbles(text[1], text[2]));
            text = text.drop_front(3);
        } else {
            bytes += text.front();
            text = text.drop_front();
        }
    }
    return bytes;
}

std::string freeLocalName(const llvm::Function& function, llvm::StringRef wish) {
    return freeName(wish,
                    [&](llvm::StringRef name) { return function.getValueSymbolTable()->lookup(name) != nullptr; });
}

std::string freeGlobalName(const llvm::Module& module, llvm::StringRef wish) {
    return freeName(wish, [&](llvm::StringRef name) { return module.getNamedValue(name) != nullptr; });
}

llvm::Value* findLocal(const llvm::Function& function, llvm::StringRef spelled) {
    unsigned wanted = 0;
    if (spelled.ltrim('%').getAsInteger(10, wanted))
        return function.getValueSymbolTable()->lookup(bareName(spelled));
    for (const auto& [value, number] : numberedLocalsOf(function)) {
        if (number == wanted)
            return value;
    }
    return nullptr;
}

} // namespace irloom

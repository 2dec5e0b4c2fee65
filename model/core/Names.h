#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace llvm {
class Function;
class Instruction;
class Module;
class Type;
class Value;
} // namespace llvm

namespace irloom {

/// A value as the text has it for an operand, without its type: `%sum`, `%3`, `@"a b"`, `7`.
std::string nameOf(const llvm::Value& value);
std::string nameOf(const llvm::Type& type);
/// How a sentence refers to an instruction: `%sum`, or `this store` if it has no result.
std::string describe(const llvm::Instruction& instruction);

/// In order. LLVM's printer numbers them from 0, where a text may leave gaps.
std::vector<llvm::Value*> unnamedLocalsOf(const llvm::Function& function);

/// `nameOf` for many values of one function, which it numbers only once.
class LocalNames {
public:
    explicit LocalNames(const llvm::Function& function);
    std::string operator()(const llvm::Value& value) const;
    /// Of an unnamed value.
    unsigned numberOf(const llvm::Value& value) const { return m_numbers.lookup(&value); }

private:
    llvm::DenseMap<const llvm::Value*, unsigned> m_numbers;
};

/// `name` behind `sigil`, quoted where LLVM would quote it.
std::string spell(char sigil, llvm::StringRef name);
/// The bare name in what a user wrote: no sigil, no quotes, no escapes.
std::string bareName(llvm::StringRef spelled);
/// Resolves the `\\` and `\XX` escapes of an IR string.
std::string unescape(llvm::StringRef text);

/// `wish`, or `wish` with a number if that is taken. An empty wish stays empty.
std::string freeLocalName(const llvm::Function& function, llvm::StringRef wish);
std::string freeGlobalName(const llvm::Module& module, llvm::StringRef wish);

/// The argument, block or instruction that prints as `spelled`, or null.
llvm::Value* findLocal(const llvm::Function& function, llvm::StringRef spelled);

} // namespace irloom

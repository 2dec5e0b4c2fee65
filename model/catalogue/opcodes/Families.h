#pragma once

#include "model/catalogue/Catalogue.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

namespace irloom {

std::vector<OpcodeInfo> aggregateOpcodes();
std::vector<OpcodeInfo> arithmeticOpcodes();
std::vector<OpcodeInfo> atomicOpcodes();
std::vector<OpcodeInfo> callOpcodes();
std::vector<OpcodeInfo> castOpcodes();
std::vector<OpcodeInfo> controlOpcodes();
std::vector<OpcodeInfo> exceptionOpcodes();
std::vector<OpcodeInfo> memoryOpcodes();

/// What several families need. Their checks refuse just what LLVM's parser would; the rest is left to the verifier.
namespace rules {

using Result = llvm::Expected<llvm::Type*>;

llvm::Type* integer(const Recipe& recipe, unsigned bits = 32);
llvm::Type* pointer(const Recipe& recipe);
llvm::Type* nothing(const Recipe& recipe);

/// Refuses unless `holds`, saying that the operand must be `wanted`.
llvm::Error require(bool holds, const Recipe& recipe, unsigned operand, llvm::StringRef wanted);
llvm::Error requireType(const Recipe& recipe, unsigned operand, const llvm::Type* wanted);
llvm::Error requirePointer(const Recipe& recipe, unsigned operand);
/// That values of the type exist.
llvm::Error requireValueType(const llvm::Type* type);
/// That the type can be in memory.
llvm::Error requireSized(const llvm::Type* type);

/// For opcodes whose operands from `First` on share a type.
template <unsigned First>
void retypeFrom(Recipe& recipe, llvm::Type* type) {
    for (unsigned operand = First; operand < recipe.operands.size(); ++operand)
        recipe.retype(operand, type);
}

template <unsigned First>
void followWire(Recipe& recipe, unsigned wired) {
    if (wired >= First)
        retypeFrom<First>(recipe, recipe.typeOf(wired));
}

void setFormType(Recipe& recipe, llvm::Type* type);
void addSuccessor(Recipe& recipe);

/// What an alloca, a global or a getelementptr is known to point at, or null.
llvm::Type* pointeeOf(const llvm::Value* address);

} // namespace rules

} // namespace irloom

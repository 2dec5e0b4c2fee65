#pragma once

#include "views/inspector/Sheet.h"

namespace llvm {
class CallBase;
class GetElementPtrInst;
} // namespace llvm

namespace irloom {

inline QString textOf(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

void fillForInstruction(Sheet& sheet, const llvm::Instruction& instruction);
void fillForBlock(Sheet& sheet, const llvm::BasicBlock& block);
void fillForArgument(Sheet& sheet, const llvm::Argument& argument);
void fillForFunction(Sheet& sheet, const llvm::Function& function);
void fillForGlobal(Sheet& sheet, const llvm::GlobalValue& global);

/// Rows that several sheets have.
void addName(Sheet& sheet, const llvm::Value& value);
void addUsers(Sheet& sheet, const QString& label, const llvm::Value& value);
void addLinkage(Sheet& sheet, const llvm::GlobalValue& global);
void addAlignment(Sheet& sheet, llvm::MaybeAlign alignment, const std::function<Edit(llvm::MaybeAlign)>& setting);
void addConvention(Sheet& sheet, unsigned convention, const std::function<Edit(unsigned)>& setting);

/// The attributes at one index of a list. `type` is null for the function's own.
void addAttributes(Sheet& sheet, const QString& label, llvm::AttributeList list, unsigned index, llvm::Type* type,
                   const std::function<Edit(llvm::AttributeList)>& setting);
/// Those of the function, the result and each parameter.
void addAllAttributes(Sheet& sheet, llvm::AttributeList list, llvm::Type* result,
                      llvm::ArrayRef<llvm::Type*> parameters, const std::function<Edit(llvm::AttributeList)>& setting);

/// What only some opcodes have: indices, alignment, ordering and the like.
void addFormRows(Sheet& sheet, const llvm::Instruction& instruction);
/// How the struct lies in memory that `type` is, or is an array of. Nothing for another type.
void addLayout(Sheet& sheet, llvm::Type& type);
/// The address as a sum, and each index's way through the type.
void addAddress(Sheet& sheet, const llvm::GetElementPtrInst& address);
/// The rarer details of a call.
void addCallRows(Sheet& sheet, const llvm::CallBase& call);

} // namespace irloom

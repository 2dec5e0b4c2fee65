#pragma once

#include "codegen/common/builder/Script.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/GEPNoWrapFlags.h>
#include <llvm/IR/Module.h>

namespace llvm {
class ConstantRange;
}

/// Expressions for what lives outside functions. Each defines in the script the variables that it needs.
namespace irloom::cpp {

/// Its C++ type is the type's own class, such as `IntegerType *`.
std::string spellType(Script& script, const llvm::Type* type);

std::string spellConstant(Script& script, const llvm::Constant* constant);
std::string spellRange(const llvm::ConstantRange& range);
std::string spellWrapping(llvm::GEPNoWrapFlags flags);
std::string spellAlignment(llvm::Align alignment);

std::string spellGlobal(Script& script, const llvm::GlobalValue& global);
/// A block whose address is taken. It is made with no parent, for its function to adopt.
std::string spellAddressedBlock(Script& script, const llvm::BasicBlock& block);
/// The statements that give a global all that it is not made with, but for a function's body.
Pieces describeGlobal(Script& script, const llvm::GlobalValue& global);

/// Empty for debug info.
std::string spellMetadata(Script& script, const llvm::Metadata* metadata);
/// The statements that attach the metadata of an instruction or a global. `object` ends in `->`.
Pieces attachMetadata(Script& script, const std::string& object, const llvm::Value& owner);

std::string spellAttribute(Script& script, llvm::Attribute attribute);
/// The statements that give a function or a call its attributes and convention. `object` ends in `->`.
Pieces describeCalling(Script& script, const std::string& object, llvm::AttributeList attributes,
                       llvm::CallingConv::ID convention);

} // namespace irloom::cpp

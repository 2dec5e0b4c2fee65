#include "codegen/common/builder/Expressions.h"
#include "model/core/Names.h"

namespace irloom::cpp {
namespace {

using llvm::Type;

std::string spellTypes(Script& script, llvm::ArrayRef<Type*> types) {
    return braced(spellEach(types, [&](const Type* each) { return spellType(script, each); }));
}

std::string spellInteger(unsigned bits) {
    if (llvm::is_contained({1U, 8U, 16U, 32U, 64U, 128U}, bits))
        return "builder.getInt" + literal(bits) + "Ty()";
    return call("builder.getIntNTy", {literal(bits)});
}

std::string spellStruct(Script& script, const llvm::StructType& type) {
    if (std::string known = script.variableOf(&type); !known.empty())
        return known;
    const std::string fields = type.isOpaque() ? "" : spellTypes(script, type.elements());
    const std::string packing = flag("isPacked", type.isPacked());
    if (type.isLiteral())
        return call("StructType::get", {"context", fields, packing});
    llvm::StringRef name = type.getName();
    const std::string value =
        call("StructType::create", {"context", fields, literal(name), type.isPacked() ? packing : ""});
    name.consume_front("struct.") || name.consume_front("class.");
    return script.define(Script::Section::Types, &type, "StructType", camelCase(name, "struct") + "Ty", value);
}

std::string spellFunction(Script& script, const llvm::FunctionType& type) {
    return call("FunctionType::get",
                {spellType(script, type.getReturnType()),
                 type.params().empty() ? "" : spellTypes(script, type.params()), flag("isVarArg", type.isVarArg())});
}

std::string spellVector(Script& script, const llvm::VectorType& type) {
    return call(type.getElementCount().isScalable() ? "ScalableVectorType::get" : "FixedVectorType::get",
                {spellType(script, type.getElementType()), literal(type.getElementCount().getKnownMinValue())});
}

std::string spellTargetType(Script& script, const llvm::TargetExtType& type) {
    return call("TargetExtType::get",
                {"context", literal(type.getName()), spellTypes(script, type.type_params()),
                 braced(spellEach(type.int_params(), [](unsigned each) { return literal(each); }))});
}

std::string spellByKind(Script& script, const Type& type) {
    static const std::map<Type::TypeID, std::string> simple{
        {Type::VoidTyID, "builder.getVoidTy()"},
        {Type::HalfTyID, "builder.getHalfTy()"},
        {Type::BFloatTyID, "builder.getBFloatTy()"},
        {Type::FloatTyID, "builder.getFloatTy()"},
        {Type::DoubleTyID, "builder.getDoubleTy()"},
        {Type::X86_FP80TyID, "Type::getX86_FP80Ty(context)"},
        {Type::FP128TyID, "Type::getFP128Ty(context)"},
        {Type::PPC_FP128TyID, "Type::getPPC_FP128Ty(context)"},
        {Type::LabelTyID, "Type::getLabelTy(context)"},
        {Type::MetadataTyID, "Type::getMetadataTy(context)"},
        {Type::X86_AMXTyID, "Type::getX86_AMXTy(context)"},
        {Type::TokenTyID, "Type::getTokenTy(context)"},
    };
    switch (type.getTypeID()) {
    case Type::IntegerTyID:
        return spellInteger(type.getIntegerBitWidth());
    case Type::PointerTyID:
        return call("builder.getPtrTy", {type.getPointerAddressSpace() ? literal(type.getPointerAddressSpace()) : ""});
    case Type::ArrayTyID:
        return call("ArrayType::get",
                    {spellType(script, type.getArrayElementType()), literal(type.getArrayNumElements())});
    case Type::StructTyID:
        return spellStruct(script, llvm::cast<llvm::StructType>(type));
    case Type::FunctionTyID:
        return spellFunction(script, llvm::cast<llvm::FunctionType>(type));
    case Type::FixedVectorTyID:
    case Type::ScalableVectorTyID:
        return spellVector(script, llvm::cast<llvm::VectorType>(type));
    case Type::TargetExtTyID:
        return spellTargetType(script, llvm::cast<llvm::TargetExtType>(type));
    default:
        return simple.contains(type.getTypeID()) ? simple.at(type.getTypeID())
                                                 : script.refuse("the type " + nameOf(type));
    }
}

} // namespace

std::string spellType(Script& script, const llvm::Type* type) {
    return script.nested([&] { return spellByKind(script, *type); });
}

} // namespace irloom::cpp

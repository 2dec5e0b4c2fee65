#include "codegen/common/builder/Expressions.h"

#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/ModRef.h>

namespace irloom::cpp {
namespace {

using llvm::Attribute;

std::string spellKind(Attribute attribute) {
    static const std::map<Attribute::AttrKind, std::string> kinds{
#define GET_ATTR_NAMES
#define ATTRIBUTE_ENUM(Kind, keyword) {Attribute::Kind, "Attribute::" #Kind},
#include <llvm/IR/Attributes.inc>
    };
    return kinds.at(attribute.getKindAsEnum());
}

/// Empty unless LLVM has a name for these effects.
std::string spellEffects(llvm::MemoryEffects effects) {
    using llvm::MemoryEffects;
    static constexpr std::array accesses{"NoModRef", "Ref", "Mod", "ModRef"};
    const std::string access = std::string("ModRefInfo::") + accesses.at(llvm::to_underlying(effects.getModRef()));
    if (effects == MemoryEffects::none())
        return "MemoryEffects::none()";
    if (effects == MemoryEffects(effects.getModRef()))
        return call("MemoryEffects", {access});
    if (effects == MemoryEffects::argMemOnly(effects.getModRef()))
        return call("MemoryEffects::argMemOnly", {access});
    if (effects == MemoryEffects::inaccessibleMemOnly(effects.getModRef()))
        return call("MemoryEffects::inaccessibleMemOnly", {access});
    return {};
}

std::string spellNumeric(Attribute attribute) {
    const auto with = [](const std::string& what, const std::string& value) {
        return call("Attribute::getWith" + what, {"context", value});
    };
    switch (attribute.getKindAsEnum()) {
    case Attribute::Alignment:
        return with("Alignment", spellAlignment(*attribute.getAlignment()));
    case Attribute::Dereferenceable:
        return with("DereferenceableBytes", literal(attribute.getValueAsInt()));
    case Attribute::UWTable:
        return with("UWTableKind",
                    attribute.getUWTableKind() == llvm::UWTableKind::Sync ? "UWTableKind::Sync" : "UWTableKind::Async");
    case Attribute::Captures:
        if (attribute.getCaptureInfo() == llvm::CaptureInfo::none())
            return with("CaptureInfo", "CaptureInfo::none()");
        break;
    case Attribute::Memory:
        if (const std::string effects = spellEffects(attribute.getMemoryEffects()); !effects.empty())
            return with("MemoryEffects", effects);
        break;
    default:
        break;
    }
    return call("Attribute::get", {"context", spellKind(attribute),
                                   "/*" + attribute.getAsString() + "*/ " + literal(attribute.getValueAsInt())});
}

/// What follows the kind of an attribute that holds a type or ranges.
std::string spellContents(Script& script, Attribute attribute) {
    if (attribute.isTypeAttribute())
        return spellType(script, attribute.getValueAsType());
    if (attribute.isConstantRangeAttribute())
        return spellRange(attribute.getValueAsConstantRange());
    if (attribute.isConstantRangeListAttribute())
        return "ArrayRef<ConstantRange>" + braced(spellEach(attribute.getValueAsConstantRangeList(), spellRange));
    return {};
}

std::string spellConvention(llvm::CallingConv::ID convention) {
    namespace Conv = llvm::CallingConv;
    static const std::map<Conv::ID, std::string> named{{Conv::Fast, "Fast"},
                                                       {Conv::Cold, "Cold"},
                                                       {Conv::GHC, "GHC"},
                                                       {Conv::Tail, "Tail"},
                                                       {Conv::Swift, "Swift"},
                                                       {Conv::SwiftTail, "SwiftTail"},
                                                       {Conv::PreserveMost, "PreserveMost"},
                                                       {Conv::PreserveAll, "PreserveAll"},
                                                       {Conv::SPIR_FUNC, "SPIR_FUNC"},
                                                       {Conv::SPIR_KERNEL, "SPIR_KERNEL"},
                                                       {Conv::Win64, "Win64"}};
    return named.contains(convention) ? "CallingConv::" + named.at(convention) : literal(convention);
}

} // namespace

std::string spellAttribute(Script& script, Attribute attribute) {
    if (attribute.isStringAttribute())
        return call("Attribute::get",
                    {"context", literal(attribute.getKindAsString()),
                     attribute.getValueAsString().empty() ? "" : literal(attribute.getValueAsString())});
    if (attribute.isIntAttribute())
        return spellNumeric(attribute);
    return call("Attribute::get", {"context", spellKind(attribute), spellContents(script, attribute)});
}

Pieces describeCalling(Script& script, const std::string& object, llvm::AttributeList attributes,
                       llvm::CallingConv::ID convention) {
    Pieces statements;
    const auto add = [&](const char* method, const std::string& parameter, llvm::AttributeSet set) {
        for (const Attribute each : set)
            statements.push_back(call(
                object + method, {parameter, each.isEnumAttribute() ? spellKind(each) : spellAttribute(script, each)}));
    };
    if (convention != llvm::CallingConv::C)
        statements.push_back(call(object + "setCallingConv", {spellConvention(convention)}));
    add("addFnAttr", {}, attributes.getFnAttrs());
    add("addRetAttr", {}, attributes.getRetAttrs());
    for (const unsigned parameter : llvm::seq(attributes.getNumAttrSets()))
        add("addParamAttr", literal(parameter), attributes.getParamAttrs(parameter));
    return statements;
}

} // namespace irloom::cpp

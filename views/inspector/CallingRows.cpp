#include "model/text/Fragments.h"
#include "views/inspector/Sheets.h"

#include <llvm/IR/AttributeMask.h>

namespace irloom {

namespace {

/// A call may have thousands of arguments; the rest can be typed.
constexpr std::size_t mostParameters = 16;

struct ConventionInfo {
    unsigned convention;
    const char* name;
    const char* help = "";
};

namespace cc = llvm::CallingConv;

constexpr std::array conventions{
    ConventionInfo{cc::C, "ccc", "as in C"},
    ConventionInfo{cc::Fast, "fastcc", "as fast as the target can"},
    ConventionInfo{cc::Cold, "coldcc", "for what is seldom called"},
    ConventionInfo{cc::Tail, "tailcc", "guarantees tail calls"},
    ConventionInfo{cc::PreserveMost, "preserve_mostcc", "saves most registers"},
    ConventionInfo{cc::PreserveAll, "preserve_allcc", "saves all registers"},
    ConventionInfo{cc::PreserveNone, "preserve_nonecc", "saves no registers"},
    ConventionInfo{cc::GHC, "ghccc", "Haskell"},
    ConventionInfo{cc::Swift, "swiftcc"},
    ConventionInfo{cc::SwiftTail, "swifttailcc"},
    ConventionInfo{cc::AnyReg, "anyregcc"},
    ConventionInfo{cc::CXX_FAST_TLS, "cxx_fast_tlscc"},
    ConventionInfo{cc::X86_64_SysV, "x86_64_sysvcc"},
    ConventionInfo{cc::Win64, "win64cc"},
    ConventionInfo{cc::X86_StdCall, "x86_stdcallcc"},
    ConventionInfo{cc::X86_FastCall, "x86_fastcallcc"},
    ConventionInfo{cc::X86_ThisCall, "x86_thiscallcc"},
    ConventionInfo{cc::X86_VectorCall, "x86_vectorcallcc"},
    ConventionInfo{cc::ARM_AAPCS, "arm_aapcscc"},
    ConventionInfo{cc::ARM_AAPCS_VFP, "arm_aapcs_vfpcc"},
    ConventionInfo{cc::PTX_Kernel, "ptx_kernel"},
    ConventionInfo{cc::AMDGPU_KERNEL, "amdgpu_kernel"},
    ConventionInfo{cc::SPIR_FUNC, "spir_func"},
    ConventionInfo{cc::SPIR_KERNEL, "spir_kernel"},
};

bool canStandAt(llvm::Attribute::AttrKind kind, unsigned index) {
    if (index == llvm::AttributeList::FunctionIndex)
        return llvm::Attribute::canUseAsFnAttr(kind);
    return index == llvm::AttributeList::ReturnIndex ? llvm::Attribute::canUseAsRetAttr(kind)
                                                     : llvm::Attribute::canUseAsParamAttr(kind);
}

QStringList attributeNames(unsigned index, llvm::Type* type) {
    const auto unsuited = type ? llvm::AttributeFuncs::typeIncompatible(type, {}) : llvm::AttributeMask();
    QStringList names;
    for (unsigned number = llvm::Attribute::None + 1; number < llvm::Attribute::EndAttrKinds; ++number) {
        const auto kind = static_cast<llvm::Attribute::AttrKind>(number);
        if (canStandAt(kind, index) && !unsuited.contains(kind))
            names << textOf(llvm::Attribute::getNameFromAttrKind(kind));
    }
    names.sort();
    return names;
}

} // namespace

void addConvention(Sheet& sheet, unsigned convention, const std::function<Edit(unsigned)>& setting) {
    std::vector<Sheet::Option> options;
    for (const ConventionInfo& each : conventions)
        options.push_back(
            {each.name, each.help, each.convention == convention, sheet.applying(setting(each.convention))});
    if (std::ranges::none_of(options, &Sheet::Option::isOn))
        options.push_back({.text = QString("cc %1").arg(convention), .isOn = true});
    sheet.addChoice(Sheet::tr("Convention"), options);
}

void addAttributes(Sheet& sheet, const QString& label, llvm::AttributeList list, unsigned index, llvm::Type* type,
                   const std::function<Edit(llvm::AttributeList)>& setting) {
    const auto commit = [=, &sheet](const QString& text) {
        llvm::LLVMContext& context = sheet.editor().snapshot().context();
        auto parsed = parseAttributes(sheet.editor().snapshot(), text.toStdString(), type);
        if (!parsed)
            return refusalOf(parsed.takeError());
        return sheet.apply(setting(list.removeAttributesAtIndex(context, index)
                                       .addAttributesAtIndex(context, index, llvm::AttrBuilder(context, *parsed))));
    };
    sheet.addText({.name = label,
                   .text = textOf(list.getAsString(index)),
                   .commit = commit,
                   .suggestions = [names = attributeNames(index, type)] { return names; },
                   .placeholder = Sheet::tr("none"),
                   .isList = true});
}

void addAllAttributes(Sheet& sheet, llvm::AttributeList list, llvm::Type* result,
                      llvm::ArrayRef<llvm::Type*> parameters, const std::function<Edit(llvm::AttributeList)>& setting) {
    sheet.addSection(Sheet::tr("Attributes"));
    addAttributes(sheet, Sheet::tr("Function"), list, llvm::AttributeList::FunctionIndex, nullptr, setting);
    if (!result->isVoidTy())
        addAttributes(sheet, Sheet::tr("Result"), list, llvm::AttributeList::ReturnIndex, result, setting);
    for (const auto [index, type] : llvm::enumerate(parameters.take_front(mostParameters)))
        addAttributes(sheet, Sheet::tr("Param %1").arg(index + 1), list, llvm::AttributeList::FirstArgIndex + index,
                      type, setting);
}

} // namespace irloom

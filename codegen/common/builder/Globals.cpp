#include "codegen/common/builder/Expressions.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Intrinsics.h>

namespace irloom::cpp {
namespace {

using llvm::dyn_cast;
using llvm::GlobalValue;
using llvm::GlobalVariable;

// Each in the order of its enumeration.
constexpr std::array linkages{"External", "AvailableExternally", "LinkOnceAny", "LinkOnceODR", "WeakAny",
                              "WeakODR",  "Appending",           "Internal",    "Private",     "ExternalWeak",
                              "Common"};
constexpr std::array threadLocalModels{"", "GeneralDynamic", "LocalDynamic", "InitialExec", "LocalExec"};
constexpr std::array selectionKinds{"Any", "ExactMatch", "Largest", "NoDeduplicate", "SameSize"};
constexpr std::array codeModels{"Tiny", "Small", "Kernel", "Medium", "Large"};

std::string spellLinkage(const GlobalValue& global) {
    return std::string("GlobalValue::") + linkages.at(global.getLinkage()) + "Linkage";
}

/// Whether the variable is just what `CreateGlobalString` makes.
bool isPlainString(const GlobalValue& global) {
    const auto* variable = dyn_cast<GlobalVariable>(&global);
    const auto* text = variable && variable->hasInitializer()
                           ? dyn_cast<llvm::ConstantDataArray>(variable->getInitializer())
                           : nullptr;
    return text && text->isCString() && variable->isConstant() && variable->hasPrivateLinkage() &&
           variable->hasGlobalUnnamedAddr() && variable->getAlign() == llvm::Align(1);
}

/// A variable is made with its initialiser only if that needs no other global.
bool isMadeWithInitializer(const GlobalVariable& variable) {
    return variable.hasInitializer() && llvm::isa<llvm::ConstantData>(variable.getInitializer());
}

std::string makeVariable(Script& script, const GlobalVariable& variable) {
    const std::string name = literal(variable.getName());
    const std::string space = literal(variable.getAddressSpace());
    if (isPlainString(variable))
        return call("builder.CreateGlobalString",
                    {literal(llvm::cast<llvm::ConstantDataArray>(variable.getInitializer())->getAsCString()), name,
                     space, "&theModule"});
    Pieces arguments{"theModule",
                     spellType(script, variable.getValueType()),
                     flag("isConstant", variable.isConstant()),
                     spellLinkage(variable),
                     isMadeWithInitializer(variable) ? spellConstant(script, variable.getInitializer()) : "nullptr",
                     name};
    if (variable.getAddressSpace() != 0 || variable.getDataLayout().getDefaultGlobalsAddressSpace() != 0)
        llvm::append_values(arguments, "nullptr", "GlobalValue::NotThreadLocal", space);
    return call("new GlobalVariable", arguments);
}

std::string makeGlobal(Script& script, const GlobalValue& global) {
    if (const auto* variable = dyn_cast<GlobalVariable>(&global))
        return makeVariable(script, *variable);
    const std::string type = spellType(script, global.getValueType());
    const std::string name = literal(global.getName());
    const std::string space = literal(global.getAddressSpace());
    if (llvm::isa<llvm::GlobalAlias>(global))
        return call("GlobalAlias::create", {type, space, spellLinkage(global), name, "&theModule"});
    if (llvm::isa<llvm::GlobalIFunc>(global))
        return call("GlobalIFunc::create", {type, space, spellLinkage(global), name, "nullptr", "&theModule"});
    const bool needsSpace = global.getAddressSpace() != 0 || global.getDataLayout().getProgramAddressSpace() != 0;
    const std::string signature = script.identifiers().claimShared(camelCase(global.getName(), "unnamed") + "Ty");
    script.add(Script::Section::Globals, declaration("FunctionType", signature, type));
    return call("Function::Create", {signature, spellLinkage(global), needsSpace ? space : "", name, "&theModule"});
}

/// An intrinsic is given attributes when it is made.
bool keepsIntrinsicAttributes(const llvm::Function& function) {
    llvm::SmallVector<llvm::Type*> overloads;
    return llvm::Intrinsic::getIntrinsicSignature(function.getIntrinsicID(), function.getFunctionType(), overloads) &&
           function.getAttributes() == llvm::Intrinsic::getAttributes(function.getContext(), function.getIntrinsicID(),
                                                                      function.getFunctionType());
}

class Description {
public:
    Description(Script& script, const GlobalValue& global)
        : m_script(script), m_object(spellGlobal(script, global) + "->") {
        describeSymbol(global);
        if (const auto* object = dyn_cast<llvm::GlobalObject>(&global))
            describeObject(*object);
        if (const auto* variable = dyn_cast<GlobalVariable>(&global))
            describeVariable(*variable);
        else if (const auto* function = dyn_cast<llvm::Function>(&global))
            describeFunction(*function);
        else if (const auto* alias = dyn_cast<llvm::GlobalAlias>(&global))
            set("Aliasee", spellConstant(script, alias->getAliasee()));
        else
            set("Resolver", spellConstant(script, llvm::cast<llvm::GlobalIFunc>(global).getResolver()));
    }

    Pieces statements() && { return std::move(m_statements); }

private:
    void set(const std::string& property, const std::string& value) {
        m_statements.push_back(call(m_object + "set" + property, {value}));
    }

    void describeSymbol(const GlobalValue& global) {
        if (!global.hasDefaultVisibility())
            set("Visibility",
                global.hasHiddenVisibility() ? "GlobalValue::HiddenVisibility" : "GlobalValue::ProtectedVisibility");
        if (global.isDSOLocal() && !global.isImplicitDSOLocal())
            set("DSOLocal", "true");
        if (global.getDLLStorageClass() != GlobalValue::DefaultStorageClass)
            set("DLLStorageClass", global.hasDLLImportStorageClass() ? "GlobalValue::DLLImportStorageClass"
                                                                     : "GlobalValue::DLLExportStorageClass");
        if (global.isThreadLocal())
            set("ThreadLocalMode",
                std::string("GlobalValue::") + threadLocalModels.at(global.getThreadLocalMode()) + "TLSModel");
        if (global.hasAtLeastLocalUnnamedAddr() && !isPlainString(global))
            set("UnnamedAddr",
                global.hasGlobalUnnamedAddr() ? "GlobalValue::UnnamedAddr::Global" : "GlobalValue::UnnamedAddr::Local");
        if (global.hasPartition())
            set("Partition", literal(global.getPartition()));
    }

    void describeObject(const llvm::GlobalObject& object) {
        if (object.hasSection())
            set("Section", literal(object.getSection()));
        if (const llvm::Comdat* comdat = llvm::isa<llvm::GlobalIFunc>(object) ? nullptr : object.getComdat()) {
            set("Comdat", call("theModule.getOrInsertComdat", {literal(comdat->getName())}));
            if (comdat->getSelectionKind() != llvm::Comdat::Any)
                m_statements.push_back(m_object + "getComdat()->setSelectionKind(Comdat::" +
                                       selectionKinds.at(comdat->getSelectionKind()) + ")");
        }
        llvm::append_range(m_statements, attachMetadata(m_script, m_object, object));
    }

    void describeVariable(const GlobalVariable& variable) {
        if (variable.hasInitializer() && !isMadeWithInitializer(variable))
            set("Initializer", spellConstant(m_script, variable.getInitializer()));
        if (variable.getAlign() && !isPlainString(variable))
            set("Alignment", spellAlignment(*variable.getAlign()));
        if (variable.isExternallyInitialized())
            set("ExternallyInitialized", "true");
        if (variable.getCodeModel())
            set("CodeModel", std::string("CodeModel::") + codeModels.at(*variable.getCodeModel()));
        if (variable.hasSanitizerMetadata())
            describeSanitizing(variable.getSanitizerMetadata());
        if (variable.hasAttributes()) {
            const Pieces attributes = spellEach(variable.getAttributes(),
                                                [&](llvm::Attribute each) { return spellAttribute(m_script, each); });
            set("Attributes", call("AttributeSet::get", {"context", "ArrayRef<Attribute>" + braced(attributes)}));
        }
    }

    void describeSanitizing(GlobalValue::SanitizerMetadata wishes) {
        const std::string variable = m_script.identifiers().claimLocal("sanitizing");
        m_statements.push_back("GlobalValue::SanitizerMetadata " + variable);
        for (const auto& [field, isSet] :
             std::initializer_list<std::pair<const char*, bool>>{{"NoAddress", wishes.NoAddress != 0},
                                                                 {"NoHWAddress", wishes.NoHWAddress != 0},
                                                                 {"Memtag", wishes.Memtag != 0},
                                                                 {"IsDynInit", wishes.IsDynInit != 0}})
            if (isSet)
                m_statements.push_back(variable + "." + field + " = true");
        set("SanitizerMetadata", variable);
    }

    void describeFunction(const llvm::Function& function) {
        const bool hasAttributesAlready = keepsIntrinsicAttributes(function);
        if (function.isIntrinsic() && !hasAttributesAlready)
            set("Attributes", "AttributeList()");
        llvm::append_range(m_statements,
                           describeCalling(m_script, m_object,
                                           hasAttributesAlready ? llvm::AttributeList() : function.getAttributes(),
                                           function.getCallingConv()));
        if (function.getAlign())
            set("Alignment", spellAlignment(*function.getAlign()));
        if (function.hasGC())
            set("GC", literal(function.getGC()));
        if (function.hasPersonalityFn())
            set("PersonalityFn", spellConstant(m_script, function.getPersonalityFn()));
        if (function.hasPrefixData())
            set("PrefixData", spellConstant(m_script, function.getPrefixData()));
        if (function.hasPrologueData())
            set("PrologueData", spellConstant(m_script, function.getPrologueData()));
    }

    Script& m_script;
    std::string m_object;
    Pieces m_statements;
};

} // namespace

std::string spellGlobal(Script& script, const GlobalValue& global) {
    if (std::string known = script.variableOf(&global); !known.empty())
        return known;
    const auto define = [&](const char* pointee, const char* suffix) {
        return script.define(Script::Section::Globals, &global, pointee,
                             camelCase(global.getName(), "unnamed") + suffix, makeGlobal(script, global));
    };
    if (llvm::isa<llvm::Function>(global))
        return define("Function", "Fn");
    if (llvm::isa<GlobalVariable>(global))
        return define("GlobalVariable", "Var");
    return llvm::isa<llvm::GlobalAlias>(global) ? define("GlobalAlias", "Alias") : define("GlobalIFunc", "IFunc");
}

std::string spellAddressedBlock(Script& script, const llvm::BasicBlock& block) {
    if (std::string known = script.variableOf(&block); !known.empty())
        return known;
    return script.define(Script::Section::Globals, &block, "BasicBlock", camelCase(block.getName(), "addressed") + "BB",
                         call("BasicBlock::Create", {"context", literal(block.getName())}));
}

Pieces describeGlobal(Script& script, const GlobalValue& global) {
    return Description(script, global).statements();
}

} // namespace irloom::cpp

#include "model/edits/module/Linkage.h"

#include "model/edits/surgery/Lookup.h"

namespace irloom {

namespace {

using Global = llvm::GlobalValue;

constexpr std::array table{
    LinkageInfo{Global::ExternalLinkage, "external", "other modules can use it"},
    LinkageInfo{Global::InternalLinkage, "internal", "only this module, like C's static"},
    LinkageInfo{Global::PrivateLinkage, "private", "only this module, and has no symbol"},
    LinkageInfo{Global::WeakAnyLinkage, "weak", "another definition may replace it"},
    LinkageInfo{Global::WeakODRLinkage, "weak_odr", "an equivalent one may replace it"},
    LinkageInfo{Global::LinkOnceAnyLinkage, "linkonce", "weak, and dropped if unused"},
    LinkageInfo{Global::LinkOnceODRLinkage, "linkonce_odr", "weak_odr, and dropped if unused"},
    LinkageInfo{Global::AvailableExternallyLinkage, "available_externally", "a copy for the optimiser only"},
    LinkageInfo{Global::CommonLinkage, "common", "zeroed, and merged by the linker"},
    LinkageInfo{Global::AppendingLinkage, "appending", "arrays of this name are joined"},
    LinkageInfo{Global::ExternalWeakLinkage, "extern_weak", "null if nothing defines it"},
};

bool allows(const Global& global, Linkage linkage) {
    if (global.isDeclaration())
        return Global::isValidDeclarationLinkage(linkage);
    if (Global::isCommonLinkage(linkage) || Global::isAppendingLinkage(linkage))
        return llvm::isa<llvm::GlobalVariable>(global);
    return !Global::isExternalWeakLinkage(linkage);
}

/// LLVM's setter for the linkage also changes the other three.
struct Linking {
    Linkage linkage;
    Global::VisibilityTypes visibility = Global::DefaultVisibility;
    Global::DLLStorageClassTypes storage = Global::DefaultStorageClass;
    bool isDsoLocal = false;
};

Linking linkingOf(const Global& global) {
    return {global.getLinkage(), global.getVisibility(), global.getDLLStorageClass(),
            global.isDSOLocal() && !global.isImplicitDSOLocal()};
}

void setLinking(Global& global, const Linking& linking) {
    global.setLinkage(Global::ExternalLinkage);
    global.setVisibility(linking.visibility);
    global.setDLLStorageClass(linking.storage);
    global.setLinkage(linking.linkage);
    global.setDSOLocal(linking.isDsoLocal || global.isImplicitDSOLocal());
}

} // namespace

std::vector<LinkageInfo> linkagesFor(const Global& global) {
    std::vector<LinkageInfo> allowed;
    llvm::copy_if(table, std::back_inserter(allowed),
                  [&](const LinkageInfo& each) { return allows(global, each.linkage); });
    return allowed;
}

void relink(Transaction& transaction, Global& global, Linkage linkage) {
    Linking linking = Global::isLocalLinkage(linkage) ? Linking() : linkingOf(global);
    linking.linkage = linkage;
    if (global.hasDLLImportStorageClass() && !global.isDeclaration())
        linking.storage = Global::DefaultStorageClass;
    transaction.assign(
        &global, linking, [&global] { return linkingOf(global); },
        [&global](const Linking& held) { setLinking(global, held); });
}

void followDefinition(Transaction& transaction, llvm::GlobalObject& global) {
    relink(transaction, global, allows(global, global.getLinkage()) ? global.getLinkage() : Global::ExternalLinkage);
    transaction.assign(
        &global, static_cast<llvm::Comdat*>(nullptr), [&global] { return global.getComdat(); },
        [&global](llvm::Comdat* comdat) { global.setComdat(comdat); });
}

llvm::Error SetLinkage::check(const Snapshot& snapshot) const {
    auto found = lookUp(snapshot, global);
    IRLOOM_TRY(found);
    if (!allows(*found, linkage))
        return refuse("{0} cannot have {1} linkage.", nameOf(*found),
                      std::ranges::find(table, linkage, &LinkageInfo::linkage)->name);
    return llvm::Error::success();
}

llvm::Expected<ValueId> SetLinkage::perform(Transaction& transaction) const {
    relink(transaction, *transaction.snapshot().find(global), linkage);
    return global;
}

} // namespace irloom

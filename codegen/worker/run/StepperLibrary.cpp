#include "codegen/worker/run/StepperLibrary.h"

#include "codegen/common/ProgramLibraries.h"
#include "codegen/worker/platform/Abi.h"
#include "codegen/worker/platform/LinkNeeded.h"
#include "codegen/worker/run/LibraryCode.h"
#include "model/core/Refusal.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Object/IRSymtab.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

// runtime/CMakeLists.txt embeds these.
extern "C" const char irloom_abi_begin[], irloom_abi_end[], irloom_apple_arm_abi_begin[], irloom_apple_arm_abi_end[],
    irloom_heap_begin[], irloom_heap_end[], irloom_std_begin[], irloom_std_end[], irloom_sorting_begin[],
    irloom_sorting_end[];

namespace irloom {
namespace {

llvm::StringRef bytesBetween(const char* begin, const char* end) {
    return {begin, static_cast<std::size_t>(end - begin)};
}

bool lacks(const llvm::Module& module, llvm::StringRef name) {
    const llvm::GlobalValue* global = module.getNamedValue(name);
    return global && global->isDeclaration();
}

llvm::Error linkAsLibrary(Snapshot& snapshot, std::unique_ptr<llvm::Module> library) {
    for (llvm::Function& function : *library)
        if (!function.isDeclaration())
            function.addFnAttr(libraryAttribute);
    for (llvm::GlobalVariable& variable : library->globals())
        if (!variable.isDeclaration())
            variable.addAttribute(libraryAttribute);
    // The linker would replace such a body, which the user can see and step through.
    for (llvm::GlobalValue& own : snapshot.module().global_values())
        if (own.hasAvailableExternallyLinkage() && library->getNamedValue(own.getName()))
            own.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
    return linkNeeded(snapshot, std::move(library));
}

llvm::Error supplySorting(Snapshot& snapshot) {
    const llvm::Module& module = snapshot.module();
    if (!lacks(module, "qsort") && !lacks(module, "bsearch") && !lacks(module, "qsort_r"))
        return llvm::Error::success();
    auto sorting = parsePrelude(bytesBetween(irloom_sorting_begin, irloom_sorting_end), module);
    IRLOOM_TRY(sorting.takeError());
    // Other systems give `qsort_r` its arguments in another order.
    const llvm::Triple& triple = module.getTargetTriple();
    if (!triple.isOSLinux() && !triple.isOSWASI() && triple.getOS() != llvm::Triple::UnknownOS)
        (*sorting)->getFunction("qsort_r")->eraseFromParent();
    return linkAsLibrary(snapshot, std::move(*sorting));
}

/// It reads only the symbol table, which takes no parsing.
llvm::Expected<bool> hasUseFor(const llvm::Module& module, const llvm::BitcodeFileContents& bitcode) {
    auto table = llvm::irsymtab::readBitcode(bitcode);
    IRLOOM_TRY(table.takeError());
    return llvm::any_of(table->TheReader.symbols(), [&](const llvm::irsymtab::Symbol& symbol) {
        return !symbol.isUndefined() && symbol.isGlobal() && lacks(module, symbol.getIRName());
    });
}

/// Whether structs of the scalars that the library uses are laid out alike.
bool agreesInLayout(const llvm::Module& module, const llvm::Module& library) {
    const llvm::DataLayout& own = module.getDataLayout();
    const llvm::DataLayout& other = library.getDataLayout();
    llvm::IRBuilder<> types(module.getContext());
    const std::array<llvm::Type*, 7> scalars{types.getInt8Ty(),
                                             types.getInt16Ty(),
                                             types.getInt32Ty(),
                                             types.getInt64Ty(),
                                             types.getPtrTy(),
                                             types.getDoubleTy(),
                                             llvm::StructType::get(types.getInt8Ty())};
    return own.isLittleEndian() == other.isLittleEndian() && llvm::all_of(scalars, [&](llvm::Type* type) {
               return own.getTypeAllocSize(type) == other.getTypeAllocSize(type) &&
                      own.getABITypeAlign(type) == other.getABITypeAlign(type);
           });
}

/// Takes away what the linker would bring in unasked or weigh against the program's, and makes the inline functions the
/// library's own, since they are quicker than a program's unoptimised ones.
llvm::Error isolate(llvm::Module& library) {
    IRLOOM_TRY(library.materializeMetadata());
    for (llvm::NamedMDNode& node : llvm::make_early_inc_range(library.named_metadata()))
        node.eraseFromParent();
    // The only static constructors are those of `std::locale::id`, which do nothing.
    for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(library.globals()))
        if (variable.hasAppendingLinkage())
            variable.eraseFromParent();
    for (llvm::GlobalObject& object : library.global_objects()) {
        object.setComdat(nullptr);
        if (llvm::isa<llvm::Function>(object) && object.hasLinkOnceLinkage())
            object.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
    library.getComdatSymbolTable().clear();
    return llvm::Error::success();
}

/// Makes sure that the standard streams are ready before the program's own constructors, if it names one.
void startStreams(Snapshot& snapshot, const llvm::Module& library) {
    llvm::Module& module = snapshot.module();
    const llvm::Function* start = library.getFunction("__irloom_start_streams");
    const std::array streams{"_ZSt3cin", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog"};
    if (!start || llvm::none_of(streams, [&](const char* name) { return lacks(module, name); }))
        return;
    if (const llvm::GlobalValue* replaced = module.getNamedValue("llvm.global_ctors"))
        snapshot.ids().forget(*replaced);
    llvm::appendToGlobalCtors(
        module, llvm::Function::Create(start->getFunctionType(), start->getLinkage(), start->getName(), module), 0);
}

llvm::Error supplyBitcode(Snapshot& snapshot, llvm::StringRef bytes) {
    llvm::Module& module = snapshot.module();
    auto bitcode = llvm::getBitcodeFileContents({bytes, "irloom's library"});
    IRLOOM_TRY(bitcode.takeError());
    llvm::Expected<bool> isNeeded = hasUseFor(module, *bitcode);
    if (!isNeeded || !*isNeeded)
        return isNeeded.takeError();
    auto library = bitcode->Mods.front().getLazyModule(module.getContext(), /*ShouldLazyLoadMetadata=*/false,
                                                       /*IsImporting=*/false);
    IRLOOM_TRY(library.takeError());
    if (!agreesInLayout(module, **library))
        return llvm::Error::success();
    IRLOOM_TRY(isolate(**library));
    startStreams(snapshot, **library);
    return linkAsLibrary(snapshot, std::move(*library));
}

/// Defines the table by which `std::terminate` names the type of an exception.
void nameTypes(llvm::Module& module) {
    llvm::GlobalVariable* declared = module.getNamedGlobal("__irloom_type_names");
    if (!declared || !declared->isDeclaration())
        return;
    const auto define = [&](llvm::Constant* value) {
        auto* variable = new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                                  llvm::GlobalValue::PrivateLinkage, value, "type.names");
        variable->addAttribute(libraryAttribute);
        return variable;
    };
    std::vector<llvm::Constant*> entries;
    for (llvm::GlobalVariable& type : module.globals()) {
        if (!type.getName().starts_with("_ZTI") || type.getType() != declared->getType())
            continue;
        // Linking may have added a suffix.
        const std::string spelt = llvm::demangle(type.getName().split('.').first);
        if (llvm::StringRef name = spelt; name.consume_front("typeinfo for "))
            entries.insert(entries.end(),
                           {&type, define(llvm::ConstantDataArray::getString(module.getContext(), name))});
    }
    entries.resize(entries.size() + 2, llvm::ConstantPointerNull::get(declared->getType()));
    declared->replaceAllUsesWith(
        define(llvm::ConstantArray::get(llvm::ArrayType::get(declared->getType(), entries.size()), entries)));
    declared->eraseFromParent();
}

} // namespace

llvm::Error supplyStepperLibrary(Snapshot& snapshot) {
    const Abi abi = Abi::of(snapshot.module());
    const llvm::Triple& triple = abi.triple;
    IRLOOM_TRY(supplySorting(snapshot));
    if (abi.isLike(Abi::host()) && !triple.isMusl() && !triple.isAndroid())
        IRLOOM_TRY(supplyBitcode(snapshot, bytesBetween(irloom_std_begin, irloom_std_end)));
    // These have variants of the Itanium ABI that the library does not follow.
    if (triple.isOSFuchsia() || triple.isWasm())
        return llvm::Error::success();
    // On Apple's arm64, a destructor returns its object.
    IRLOOM_TRY(supplyBitcode(snapshot, triple.isOSDarwin() && triple.isAArch64()
                                           ? bytesBetween(irloom_apple_arm_abi_begin, irloom_apple_arm_abi_end)
                                           : bytesBetween(irloom_abi_begin, irloom_abi_end)));
    nameTypes(snapshot.module());
    if (llvm::any_of(snapshot.module(), replacesAllocator))
        IRLOOM_TRY(supplyBitcode(snapshot, bytesBetween(irloom_heap_begin, irloom_heap_end)));
    return llvm::Error::success();
}

} // namespace irloom

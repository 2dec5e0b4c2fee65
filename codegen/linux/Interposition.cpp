#include "codegen/linux/Interposition.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/ELF.h>

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <span>

namespace irloom {
namespace {

namespace elf = llvm::ELF;

/// The start of glibc's `link_map`. Its header cannot stand beside LLVM's, which uses the same names.
struct LoadedLibrary {
    std::uintptr_t base;
    const char* name;
    const elf::Elf64_Dyn* dynamic;
};

/// The loader has turned those that are addresses into absolute ones.
std::uint64_t dynamicEntry(const LoadedLibrary& library, std::int64_t tag) {
    const elf::Elf64_Dyn* entry = library.dynamic;
    while (entry->d_tag != elf::DT_NULL && entry->d_tag != tag)
        ++entry;
    return entry->d_un.d_val;
}

void makeWritable(void** slot) {
    const auto pageSize = static_cast<std::uintptr_t>(getpagesize());
    mprotect(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(slot) & -pageSize), pageSize,
             PROT_READ | PROT_WRITE);
}

void forEachImport(const LoadedLibrary& library, llvm::function_ref<void(llvm::StringRef, void**)> visit) {
    const auto* symbols = reinterpret_cast<const elf::Elf64_Sym*>(dynamicEntry(library, elf::DT_SYMTAB));
    const auto* names = reinterpret_cast<const char*>(dynamicEntry(library, elf::DT_STRTAB));
    for (const auto& [table, size] :
         {std::pair(elf::DT_JMPREL, elf::DT_PLTRELSZ), std::pair(elf::DT_RELA, elf::DT_RELASZ)}) {
        const std::span relocations(reinterpret_cast<const elf::Elf64_Rela*>(dynamicEntry(library, table)),
                                    dynamicEntry(library, size) / sizeof(elf::Elf64_Rela));
        for (const elf::Elf64_Rela& relocation : relocations)
            visit(names + symbols[relocation.getSymbol()].st_name,
                  reinterpret_cast<void**>(library.base + relocation.r_offset));
    }
}

} // namespace

Interposition::Interposition(const std::vector<void*>& libraries, const llvm::StringMap<void*>& replacements) {
    for (void* handle : libraries) {
        LoadedLibrary* library = nullptr;
        if (replacements.empty() || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&library)) != 0)
            continue;
        forEachImport(*library, [&](llvm::StringRef symbol, void** slot) {
            if (void* replacement = replacements.lookup(symbol)) {
                makeWritable(slot);
                m_slots.push_back({slot, *slot, replacement});
            }
        });
    }
}

void Interposition::setInForce(bool isInForce) const {
    for (const Slot& slot : m_slots)
        *slot.address = isInForce ? slot.replacement : slot.original;
}

void bindToOwnSymbols(void* handle, const llvm::StringSet<>& symbols) {
    LoadedLibrary* library = nullptr;
    if (dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&library)) != 0)
        return;
    forEachImport(*library, [&](llvm::StringRef symbol, void** slot) {
        if (!symbols.contains(symbol))
            return;
        const std::string name = symbol.str();
        if (void* own = dlsym(handle, name.c_str());
            own && *slot != own && *slot == dlsym(RTLD_DEFAULT, name.c_str())) {
            makeWritable(slot);
            *slot = own;
        }
    });
}

} // namespace irloom

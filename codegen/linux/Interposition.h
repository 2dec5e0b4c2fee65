#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <vector>

namespace irloom {

/// Makes loaded libraries call other functions in place of their own, as the loader does for those that a
/// program defines. The worker shares these libraries, so it must itself allocate nothing meanwhile.
class Interposition {
public:
    Interposition() = default;
    /// It is not in force yet.
    Interposition(const std::vector<void*>& libraries, const llvm::StringMap<void*>& replacements);

    void setInForce(bool isInForce) const;

private:
    /// An entry of a library's global offset table.
    struct Slot {
        void** address = nullptr;
        void* original = nullptr;
        void* replacement = nullptr;
    };

    std::vector<Slot> m_slots;
};

/// The loader prefers what the worker had loaded before, so that a library which calls its own `crc32` would get that
/// of LLVM's zlib. This gives it the `symbols` that it defines itself.
void bindToOwnSymbols(void* handle, const llvm::StringSet<>& symbols);

} // namespace irloom

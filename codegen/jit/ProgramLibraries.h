#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/GlobalValue.h>

#include <vector>

namespace irloom {

/// Whether a library that programs are linked with defines it: those of `clang++ -latomic`, and not the worker's own.
bool isInProgramLibraries(llvm::StringRef symbol);

/// Whether this is a program's own `malloc`, `operator new` or the like, which its libraries then use too.
bool replacesAllocator(const llvm::GlobalValue& global);

/// Makes those libraries call other functions in place of their own, as the loader does for those that a
/// program defines. The worker shares these libraries, so it must itself allocate nothing meanwhile.
class Interposition {
public:
    Interposition() = default;
    /// It is not in force yet.
    explicit Interposition(const llvm::StringMap<void*>& replacements);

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

} // namespace irloom

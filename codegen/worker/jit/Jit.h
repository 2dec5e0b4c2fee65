#pragma once

#include "codegen/worker/run/NativeLibraries.h"

#include <llvm/Support/Error.h>

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class Module;
class TargetMachine;
namespace orc {
class LLJIT;
}
} // namespace llvm

namespace irloom {

/// Compiles a module into this process. It resolves libc, libm, libatomic and the C++ library, and Kaleidoscope's
/// `putchard` and `printd`. Constructors are left to the caller.
class Jit {
public:
    /// Loads the `libraries`, which come before all others, and must outlive it.
    static llvm::Expected<std::unique_ptr<Jit>> create(llvm::ArrayRef<NativeLibrary> libraries = {});
    ~Jit();

    /// Compiles a small module and drops it, so that the next one finds LLVM's code paged in and its tables built.
    static void warmUp();

    llvm::TargetMachine& machine() { return *m_machine; }

    /// The module must be valid and adapted to the host. It is linked by the first look-up.
    llvm::Error compile(llvm::Module& module);
    llvm::Expected<void*> addressOf(llvm::StringRef name);

    /// What a failed look-up could not resolve.
    const std::vector<std::string>& missingSymbols() const { return m_missingSymbols; }

private:
    Jit() = default;
    llvm::Error setUp();
    llvm::Error defineLibrary();
    llvm::Error load(llvm::ArrayRef<NativeLibrary> libraries);
    void noteLinkError(llvm::Error error);

    std::vector<std::string> m_missingSymbols;
    std::string m_linkError;
    std::unique_ptr<llvm::TargetMachine> m_machine;
    std::unique_ptr<llvm::orc::LLJIT> m_jit;
};

} // namespace irloom

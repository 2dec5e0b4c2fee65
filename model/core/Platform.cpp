#include "model/core/Platform.h"

#include <llvm/TargetParser/Host.h>

namespace irloom {

llvm::Triple hostTriple() {
    return llvm::Triple(llvm::sys::getProcessTriple());
}

llvm::Triple machineOf(const llvm::Triple& stated) {
    if (stated.getArch() == llvm::Triple::UnknownArch)
        return hostTriple();
    return llvm::Triple(llvm::Triple::normalize(stated.str()));
}

std::string impliedLayout(const llvm::Triple& stated) {
    return machineOf(stated).computeDataLayout();
}

// The alignments of LLVM's default layout are the ones that `llvm-as` and `lli` assume, but they promise more than a
// machine with narrower pointers keeps.
std::string layoutForParsing(llvm::StringRef triple, llvm::StringRef layout) {
    const llvm::Triple machine = machineOf(llvm::Triple(triple));
    return layout.empty() && !machine.isArch64Bit() ? impliedLayout(machine) : layout.str();
}

} // namespace irloom

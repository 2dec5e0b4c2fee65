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

} // namespace irloom

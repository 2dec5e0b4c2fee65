#include "model/catalogue/CTypes.h"

namespace irloom {

namespace {

unsigned longDoubleBitsOf(const llvm::Triple& triple) {
    if (triple.isX86())
        return triple.isWindowsMSVCEnvironment() ? 64 : 80;
    return triple.isOSDarwin() || triple.isOSWindows() || triple.isARM() || triple.isThumb() ? 64 : 128;
}

} // namespace

CTypes CTypes::of(const llvm::Triple& triple, const llvm::DataLayout& layout) {
    const unsigned pointerBits = layout.getPointerSizeInBits();
    const bool hasShortLong = triple.isOSWindows() && !triple.isWindowsCygwinEnvironment();
    return {triple, pointerBits, hasShortLong ? 32 : std::max(pointerBits, 32U), longDoubleBitsOf(triple)};
}

} // namespace irloom

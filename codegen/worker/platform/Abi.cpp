#include "codegen/worker/platform/Abi.h"

#include "model/core/Platform.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {
namespace {

using llvm::Triple;

std::optional<VaList> listOf(const Triple& triple, const llvm::DataLayout& layout) {
    const unsigned word = layout.getPointerSize();
    VaList list{.slotSize = word, .isBigEndian = layout.isBigEndian()};
    if (triple.isOSWindows() || (triple.isX86() && word == 4)) {
        list.mostAlignment = word;
    } else if (triple.isX86()) {
        // 48 bytes of integer registers and 176 of all are used up.
        list = {.structSize = 24,
                .pointerOffset = 8,
                .usedRegisters = 48 | (std::uint64_t(176) << 32),
                .mostAlignment = 4096};
    } else if (triple.isAArch64() && !triple.isOSDarwin()) {
        list.structSize = 32;
    } else if (triple.isARM() || triple.isThumb() || triple.isRISCV32()) {
        list.mostAlignment = 8;
    } else if (!triple.isAArch64() && !triple.isRISCV() && !triple.isWasm() && !triple.isPPC64()) {
        return std::nullopt;
    }
    return triple.isX32() ? std::nullopt : std::optional(list);
}

/// A module that names no system uses this machine's library.
Triple::OSType systemOf(const Triple& triple) {
    return triple.getOS() == Triple::UnknownOS ? hostTriple().getOS() : triple.getOS();
}

llvm::StringRef hostLengthOf(const FormatPiece& piece, const Abi& abi) {
    if (piece.isInteger() && piece.bits >= 32)
        return piece.bits == 64 ? "ll" : "";
    return piece.isReal() && piece.bits == 64 && abi.longDoubleBits == 64 ? "l" : piece.length;
}

} // namespace

std::uint64_t VaList::place(std::uint64_t& cursor, std::uint64_t size, llvm::Align natural) const {
    const std::uint64_t start = llvm::alignTo(cursor, alignmentOf(natural));
    cursor = start + llvm::alignTo(size, slotSize);
    return isBigEndian && size < slotSize ? cursor - size : start;
}

Abi Abi::of(const Triple& triple, const llvm::DataLayout& layout) {
    return {CTypes::of(triple, layout), listOf(triple, layout)};
}

Abi Abi::of(const llvm::Module& module) {
    return of(machineOf(module.getTargetTriple()), module.getDataLayout());
}

const Abi& Abi::host() {
    static const Abi abi = of(hostTriple(), llvm::DataLayout(impliedLayout({})));
    return abi;
}

bool Abi::isLike(const Abi& other) const {
    return triple.getArch() == other.triple.getArch() && systemOf(triple) == systemOf(other.triple) &&
           pointerBits == other.pointerBits;
}

std::string hostFormat(llvm::StringRef format, FormatKind use, const Abi& abi) {
    std::string translated;
    while (format.contains('%')) {
        translated += std::exchange(format, format.substr(format.find('%'))).split('%').first;
        const FormatPiece piece = takeFormatPiece(format, use, abi);
        translated += (piece.text.drop_back(piece.ending().size()) + hostLengthOf(piece, abi) +
                       piece.ending().drop_front(piece.length.size()))
                          .str();
    }
    translated += format;
    return translated;
}

} // namespace irloom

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
        list = {.structSize = 24, .pointerOffset = 8, .usedRegisters = 48 | (std::uint64_t(176) << 32)};
    } else if (triple.isAArch64() && !triple.isOSDarwin()) {
        list.structSize = 32;
    } else if (triple.isARM() || triple.isThumb() || triple.isRISCV32()) {
        list.mostAlignment = 8;
    } else if (!triple.isAArch64() && !triple.isRISCV() && !triple.isWasm() && !triple.isPPC64()) {
        return std::nullopt;
    }
    return triple.isX32() ? std::nullopt : std::optional(list);
}

unsigned longDoubleBitsOf(const Triple& triple) {
    if (triple.isX86())
        return triple.isWindowsMSVCEnvironment() ? 64 : 80;
    return triple.isOSDarwin() || triple.isOSWindows() || triple.isARM() || triple.isThumb() ? 64 : 128;
}

/// A module that names no system uses this machine's library.
Triple::OSType systemOf(const Triple& triple) {
    return triple.getOS() == Triple::UnknownOS ? hostTriple().getOS() : triple.getOS();
}

/// Takes a length modifier off the front of `format`, and gives the one to use here.
llvm::StringRef takeLength(llvm::StringRef& format, FormatUse use, const Abi& abi) {
    if (format.consume_front("ll") || (abi.triple.isOSWindows() && format.consume_front("I64")))
        return "ll";
    if (abi.triple.isOSWindows() && format.consume_front("I32"))
        return "";
    if (format.size() < 2)
        return "";
    const bool isInteger = llvm::StringRef("diouxXn").contains(format[1]);
    if (isInteger && format.consume_front("l"))
        return abi.longBits == 64 ? "l" : "";
    if (isInteger && (format.consume_front("z") || format.consume_front("t") ||
                      (abi.triple.isOSWindows() && format.consume_front("I"))))
        return abi.pointerBits == 64 ? "l" : "";
    if (!isInteger && abi.longDoubleBits == 64 && format.consume_front("L"))
        return use == FormatUse::Scanning ? "l" : "";
    return "";
}

} // namespace

std::uint64_t VaList::place(std::uint64_t& cursor, std::uint64_t size, llvm::Align natural) const {
    const std::uint64_t start = llvm::alignTo(cursor, alignmentOf(natural));
    cursor = start + llvm::alignTo(size, slotSize);
    return isBigEndian && size < slotSize ? cursor - size : start;
}

Abi Abi::of(const Triple& triple, const llvm::DataLayout& layout) {
    const unsigned pointerBits = layout.getPointerSizeInBits();
    return {triple, pointerBits,
            triple.isOSWindows() && !triple.isWindowsCygwinEnvironment() ? 32 : std::max(pointerBits, 32U),
            longDoubleBitsOf(triple), listOf(triple, layout)};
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

std::string hostFormat(llvm::StringRef format, FormatUse use, const Abi& abi) {
    std::string translated;
    const auto copy = [&](std::size_t count) {
        translated += std::exchange(format, format.substr(count)).take_front(count);
    };
    while (!format.empty()) {
        copy(format.find('%'));
        copy(format.find_first_not_of("-+ #'.*$0123456789", 1));
        translated += takeLength(format, use, abi);
        const bool isSet = use == FormatUse::Scanning && format.starts_with("[");
        copy(isSet ? format.find(']', format.starts_with("[^") ? 3 : 2) : 1);
    }
    return translated;
}

} // namespace irloom

#include "model/diagnostics/warnings/Format.h"

#include "model/catalogue/FormatString.h"
#include "model/core/Platform.h"

namespace irloom {

namespace {

llvm::Type* typeFor(const FormatPiece& piece, FormatKind kind, llvm::LLVMContext& context) {
    const bool scans = kind == FormatKind::Scan;
    if (piece.isInteger() && piece.letter != 'n')
        return llvm::Type::getIntNTy(context, scans ? piece.bits : std::max(piece.bits, 32U));
    if (piece.isReal())
        return piece.bits == 32   ? llvm::Type::getFloatTy(context)
               : piece.bits == 64 ? llvm::Type::getDoubleTy(context)
                                  : nullptr;
    if (scans)
        return nullptr;
    return piece.letter == 'c' ? static_cast<llvm::Type*>(llvm::Type::getInt32Ty(context))
                               : llvm::PointerType::getUnqual(context);
}

} // namespace

std::optional<std::vector<Conversion>> conversionsIn(llvm::StringRef format, FormatKind kind,
                                                     const llvm::Module& module) {
    const CTypes types = CTypes::of(machineOf(module.getTargetTriple()), module.getDataLayout());
    std::vector<Conversion> conversions;
    while (!(format = format.substr(format.find('%'))).empty()) {
        const FormatPiece piece = takeFormatPiece(format, kind, types);
        if (piece.letter == '%' || piece.flags.contains('*'))
            continue;
        if (!piece.position.empty() ||
            !(piece.isInteger() || piece.isReal() || piece.isOneOf(kind == FormatKind::Scan ? "csp[" : "csp")))
            return std::nullopt;
        conversions.insert(conversions.end(), piece.width.count('*') + piece.precision.count('*'),
                           {piece.text, "*", llvm::Type::getInt32Ty(module.getContext())});
        conversions.push_back(
            {piece.text, piece.ending(), typeFor(piece, kind, module.getContext()),
             kind == FormatKind::Print && piece.letter == 's' && piece.length.empty() && piece.precision.empty()});
    }
    return conversions;
}

llvm::StringRef lettersFor(const llvm::Type& type, FormatKind kind) {
    const bool scans = kind == FormatKind::Scan;
    if (type.isIntegerTy(32))
        return "d";
    if (type.isIntegerTy(64))
        return "lld";
    if (type.isDoubleTy())
        return scans ? "lf" : "f";
    if (type.isFloatTy() && scans)
        return "f";
    return type.isPointerTy() && !scans ? "p" : "";
}

} // namespace irloom

#include "codegen/worker/step/library/Formats.h"

#include "model/core/Names.h"

namespace irloom::step {

FormatArguments::FormatArguments(const LibraryCall& call) : m_call(call) {
    llvm::StringRef name = call.name();
    const bool takesList = name.consume_front("v");
    // A checking variant has a flag before its format, and one that writes to a buffer its size too.
    const unsigned checks = !call.isChecking() ? 0 : name.starts_with("s") ? 2 : 1;
    m_first = m_index = findLibraryFunction(name)->strings.end() + checks;
    m_format = call.string(m_first - 1);
    if (takesList)
        m_cursor = call.listCursor(m_first);
}

void FormatArguments::goTo(llvm::StringRef position) {
    unsigned number = 0;
    if (position.empty())
        return;
    if (m_cursor || position.drop_back().getAsInteger(10, number) || number == 0)
        unsupported("numbered arguments in a format with a va_list");
    m_index = m_first + number - 1;
}

/// A wider integer serves for a narrower one on every machine that is known here. Of a narrower one, the rest is
/// garbage.
void FormatArguments::checkWidth(const FormatPiece& piece, const llvm::APInt& bits, unsigned width,
                                 bool isFloat) const {
    const unsigned given = bits.getBitWidth();
    const unsigned used = piece.letter == 'c' ? 8 : piece.isInteger() && piece.letter != 'n' ? piece.bits : width;
    const bool isExtended = m_call.site().paramHasAttr(m_index - 1, llvm::Attribute::SExt) ||
                            m_call.site().paramHasAttr(m_index - 1, llvm::Attribute::ZExt);
    // Code generators clear the rest of a small number's 32 bits, or extend its sign, which differ only if it is
    // negative.
    const bool fillsAnInt = used <= 32 && (given == 1 || isExtended || !bits.isNegative());
    if (isFloat ? given != width : given < used && !fillsAnInt)
        undefinedBehaviour("{0} in the format needs {1} bits, but argument {2} of @{3} is {4}.", piece.text, width,
                           m_index, m_call.name(), nameOf(*m_call.site().getArgOperand(m_index - 1)->getType()));
}

llvm::APInt FormatArguments::next(const FormatPiece& piece, unsigned width, bool isFloat) {
    if (!m_cursor) {
        const llvm::APInt bits = m_call.argument(m_index++, isFloat);
        checkWidth(piece, bits, width, isFloat);
        return m_call.site().paramHasAttr(m_index - 1, llvm::Attribute::SExt) ? bits.sextOrTrunc(width)
                                                                              : bits.zextOrTrunc(width);
    }
    llvm::LLVMContext& context = m_call.site().getContext();
    llvm::Type* type = width == 80 ? llvm::Type::getX86_FP80Ty(context) : llvm::Type::getIntNTy(context, width);
    const llvm::DataLayout& layout = m_call.machine().layout();
    const Address address = vaListOf(m_call.machine())
                                .place(m_cursor->address, layout.getTypeAllocSize(type), layout.getABITypeAlign(type));
    const Lane lane = m_call.memory().read({address, m_cursor->provenance}, width, m_call.machine().now());
    if (lane.taint)
        misuse(lane.taint, sentence("the value that {0} asks for", piece.text));
    return lane.bits;
}

Pointer FormatArguments::nextPointer(const FormatPiece& piece) {
    const unsigned width = m_call.abi().pointerBits;
    const Address address = next(piece, width).getZExtValue();
    if (!m_cursor)
        return m_call.pointer(m_index - 1);
    return {address,
            m_call.memory().provenanceAt(*m_call.memory().ownerOf(*m_cursor), m_cursor->address - (width / 8))};
}

} // namespace irloom::step

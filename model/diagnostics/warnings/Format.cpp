#include "model/diagnostics/warnings/Format.h"

#include <llvm/ADT/StringSwitch.h>

namespace irloom {

namespace {

class FormatReader {
public:
    FormatReader(llvm::StringRef format, FormatKind kind, const llvm::Module& module)
        : m_rest(format), m_scans(kind == FormatKind::Scan), m_module(module) {}

    std::optional<std::vector<Conversion>> read() {
        while (!(m_rest = m_rest.substr(m_rest.find('%'))).empty()) {
            if (!m_rest.consume_front("%%") && !readConversion())
                return std::nullopt;
        }
        return std::move(m_conversions);
    }

private:
    llvm::StringRef take(llvm::StringRef characters) {
        const llvm::StringRef taken = m_rest.take_front(m_rest.find_first_not_of(characters));
        m_rest = m_rest.drop_front(taken.size());
        return taken;
    }

    bool readConversion() {
        const llvm::StringRef start = std::exchange(m_rest, m_rest.drop_front());
        const llvm::StringRef options = take("-+ #'0123456789.*");
        const llvm::StringRef length = take("hlLjzt");
        if (m_rest.empty() ||
            !llvm::StringRef(m_scans ? "diouxXaAeEfFgGcspn[" : "diouxXaAeEfFgGcspn").contains(m_rest[0]))
            return false;
        const char letter = m_rest.front();
        m_rest = m_rest.drop_front();
        if (letter == '[' && !skipSet())
            return false;
        const llvm::StringRef text = start.drop_back(m_rest.size());
        if (m_scans && options.contains('*'))
            return true;
        m_conversions.insert(m_conversions.end(), options.count('*'), {text, "*", integer(32)});
        m_conversions.push_back({text, text.drop_front(1 + options.size()), typeFor(letter, length),
                                 !m_scans && letter == 's' && length.empty() && !options.contains('.')});
        return true;
    }

    /// A set's first member may be `]`.
    bool skipSet() {
        const std::size_t end = m_rest.find(']', m_rest.starts_with("^") ? 2 : 1);
        m_rest = m_rest.substr(end + 1);
        return end != llvm::StringRef::npos;
    }

    llvm::Type* integer(unsigned bits) const { return llvm::Type::getIntNTy(m_module.getContext(), bits); }

    unsigned bitsFor(llvm::StringRef length) const {
        const unsigned word = m_module.getDataLayout().getPointerSizeInBits();
        return llvm::StringSwitch<unsigned>(length)
            .Case("", 32)
            .Case("hh", m_scans ? 8 : 32)
            .Case("h", m_scans ? 16 : 32)
            .Case("l", m_module.getTargetTriple().isOSWindows() ? 32 : word)
            .Cases({"z", "t"}, word)
            .Default(64);
    }

    llvm::Type* typeFor(char letter, llvm::StringRef length) const {
        llvm::LLVMContext& context = m_module.getContext();
        if (llvm::StringRef("diouxX").contains(letter))
            return integer(bitsFor(length));
        if (llvm::StringRef("aAeEfFgG").contains(letter)) {
            if (length == "L")
                return nullptr;
            return m_scans && length.empty() ? llvm::Type::getFloatTy(context) : llvm::Type::getDoubleTy(context);
        }
        if (m_scans)
            return nullptr;
        return letter == 'c' ? integer(32) : llvm::PointerType::getUnqual(context);
    }

    llvm::StringRef m_rest;
    bool m_scans;
    const llvm::Module& m_module;
    std::vector<Conversion> m_conversions;
};

} // namespace

std::optional<std::vector<Conversion>> conversionsIn(llvm::StringRef format, FormatKind kind,
                                                     const llvm::Module& module) {
    return FormatReader(format, kind, module).read();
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

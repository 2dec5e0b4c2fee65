#include "codegen/worker/step/library/Formats.h"
#include "codegen/worker/step/library/HostNumbers.h"

#include <llvm/ADT/StringExtras.h>

#include <bitset>
#include <cerrno>

namespace irloom::step {

namespace {

std::bitset<256> membersOf(llvm::StringRef set) {
    const bool isInverted = set.consume_front("^");
    std::bitset<256> members;
    const llvm::ArrayRef<std::uint8_t> bytes = llvm::arrayRefFromStringRef(set);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        const bool isRange =
            bytes[index] == '-' && index > 0 && index + 1 < bytes.size() && bytes[index - 1] <= bytes[index + 1];
        for (unsigned member = isRange ? bytes[index - 1] : bytes[index]; member <= bytes[isRange ? index + 1 : index];
             ++member)
            members.set(member);
    }
    return isInverted ? ~members : members;
}

/// Follows a format. Like the real one it looks a single byte ahead, and cannot give back what it has taken.
class Scan {
public:
    Scan(const LibraryCall& call, ByteReader reader) : m_call(call), m_reader(std::move(reader)), m_places(call) {}

    int run() {
        for (llvm::StringRef rest = m_places.format(); !rest.empty();) {
            const bool matches = rest.front() == '%' ? convert(takeFormatPiece(rest, FormatKind::Scan, m_call.abi()))
                                                     : matchLiteral(std::exchange(rest, rest.drop_front()).front());
            if (!matches)
                return m_assigned == 0 && m_ranOut ? EOF : m_assigned;
        }
        return m_assigned;
    }

private:
    void skipSpace() {
        while (m_reader.peek() != EOF && llvm::isSpace(static_cast<char>(m_reader.peek())))
            m_reader.get();
    }

    bool hasInput() {
        m_ranOut = m_reader.peek() == EOF;
        return !m_ranOut;
    }

    bool matchLiteral(char wanted) {
        if (!llvm::isSpace(wanted))
            return hasInput() && m_reader.peek() == static_cast<unsigned char>(wanted) && m_reader.get() != EOF;
        skipSpace();
        return true;
    }

    /// Moves the next byte to the field, if there is room for it and it belongs there.
    bool accept(llvm::function_ref<bool(char)> belongs) {
        if (m_field.size() >= m_width || m_reader.peek() == EOF || !belongs(static_cast<char>(m_reader.peek())))
            return false;
        m_field += static_cast<char>(m_reader.get());
        return true;
    }

    bool acceptOneOf(llvm::StringRef lowerCase) {
        return accept([&](char each) { return lowerCase.contains(llvm::toLower(each)); });
    }

    std::size_t acceptAll(llvm::function_ref<bool(char)> belongs) {
        std::size_t count = 0;
        while (accept(belongs))
            ++count;
        return count;
    }

    std::size_t acceptDigits(unsigned base) {
        return acceptAll([base](char each) { return llvm::hexDigitValue(each) < base; });
    }

    bool acceptWord(llvm::StringRef word) {
        return llvm::all_of(word, [this](char letter) { return acceptOneOf({&letter, 1}); });
    }

    std::optional<llvm::APInt> takeInteger(const FormatPiece& piece) {
        unsigned base = piece.isOneOf("du") ? 10 : piece.letter == 'o' ? 8 : piece.letter == 'i' ? 0 : 16;
        acceptOneOf("+-");
        const bool hasZero = acceptOneOf("0");
        if (hasZero && (base == 0 || base == 16) && acceptOneOf("x"))
            base = 16;
        base = base != 0 ? base : hasZero ? 8 : 10;
        if (acceptDigits(base) == 0 && !hasZero)
            return std::nullopt;
        errno = 0;
        const std::uint64_t value = piece.isOneOf("di")
                                        ? std::strtoll(m_field.c_str(), nullptr, static_cast<int>(base))
                                        : std::strtoull(m_field.c_str(), nullptr, static_cast<int>(base));
        m_call.setError(errno);
        return llvm::APInt(64, value).trunc(piece.bits);
    }

    bool acceptReal() {
        acceptOneOf("+-");
        if (acceptOneOf("n"))
            return acceptWord("an");
        if (acceptOneOf("i"))
            return acceptWord("nf") && (!acceptOneOf("i") || acceptWord("nity"));
        const bool hasZero = acceptOneOf("0");
        const unsigned base = hasZero && acceptOneOf("x") ? 16 : 10;
        std::size_t digits = acceptDigits(base) + (hasZero && base == 10 ? 1 : 0);
        digits += acceptOneOf(".") ? acceptDigits(base) : 0;
        if (digits > 0 && acceptOneOf(base == 16 ? "p" : "e")) {
            acceptOneOf("+-");
            acceptDigits(10);
        }
        return digits > 0;
    }

    std::optional<llvm::APInt> takeReal(const FormatPiece& piece) {
        std::optional<llvm::APInt> bits;
        const auto parse = [&]<class Float>(Float) {
            bits = fromHost(parseFloat<Float>(m_field.c_str(), nullptr)).bitcastToAPInt();
        };
        if (acceptReal() && !withHostFloat(piece.bits, parse))
            unsupported("the long double of " + m_call.abi().triple.str());
        return bits;
    }

    bool takeText(const FormatPiece& piece) {
        const std::bitset<256> members =
            piece.letter == '[' ? membersOf(piece.set) : membersOf(piece.letter == 's' ? "^ \t\n\v\f\r" : "^");
        return acceptAll([&](char each) { return members[static_cast<unsigned char>(each)]; }) > 0;
    }

    bool convert(const FormatPiece& piece) {
        const bool isText = piece.isOneOf("sc[") && piece.length.empty();
        if (!isText && !piece.isInteger() && !piece.isReal() && !piece.isOneOf("p%"))
            unsupported("the scanf conversion " + piece.text.str());
        if (!piece.isOneOf("c[n"))
            skipSpace();
        if (piece.letter == '%')
            return matchLiteral('%');
        m_field.clear();
        if (piece.width.getAsInteger(10, m_width) || m_width == 0)
            m_width = piece.letter == 'c' ? 1 : std::numeric_limits<std::size_t>::max();
        std::optional<llvm::APInt> number;
        if (piece.letter == 'n')
            number = llvm::APInt(64, m_reader.taken()).trunc(piece.bits);
        else if (!hasInput() ||
                 (isText ? !takeText(piece) : !(number = piece.isReal() ? takeReal(piece) : takeInteger(piece))))
            return false;
        if (piece.flags.contains('*'))
            return true;
        m_places.goTo(piece.position);
        const Pointer place = m_places.nextPointer(piece);
        if (number)
            m_call.memory().write(place, *number);
        else
            m_call.memory().writeBytes(place, {m_field.c_str(), m_field.size() + (piece.letter == 'c' ? 0 : 1)});
        m_assigned += piece.letter == 'n' ? 0 : 1;
        return true;
    }

    const LibraryCall& m_call;
    ByteReader m_reader;
    FormatArguments m_places;
    std::string m_field;
    std::size_t m_width = 0;
    int m_assigned = 0;
    bool m_ranOut = false;
};

} // namespace

void scan(LibraryCall& call, ByteReader reader) {
    call.give(Scan(call, std::move(reader)).run());
}

} // namespace irloom::step

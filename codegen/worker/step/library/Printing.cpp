#include "codegen/worker/step/library/Formats.h"
#include "codegen/worker/step/library/HostNumbers.h"

#include <llvm/Support/Format.h>

namespace irloom::step {

namespace {

constexpr int widestField = 1 << 20;

/// Fills in a format. Each conversion is handed to the host's printf with an argument of the type that it asks for.
class Formatter {
public:
    Formatter(const LibraryCall& call, llvm::function_ref<void(Pointer, std::size_t)> onString)
        : m_call(call), m_values(call), m_onString(onString) {}

    std::string run() {
        llvm::StringRef rest = m_values.format();
        while (rest.contains('%')) {
            m_text += std::exchange(rest, rest.substr(rest.find('%'))).split('%').first;
            convert(takeFormatPiece(rest, FormatKind::Print, m_call.abi()));
        }
        m_text += rest;
        m_call.memory().spendEffort(8 * m_text.size());
        return std::move(m_text);
    }

private:
    int numberIn(llvm::StringRef written, const FormatPiece& piece) {
        const bool isArgument = written.consume_front("*");
        if (isArgument)
            m_values.goTo(written);
        const long long value = isArgument ? m_values.next({piece.text}, 32).getSExtValue()
                                           : std::strtoll(written.str().c_str(), nullptr, 10);
        if (std::abs(value) > widestField)
            unsupported("a printf field of more than a million characters");
        return static_cast<int>(value);
    }

    void convert(const FormatPiece& piece) {
        const int width = numberIn(piece.width, piece);
        const int precision = piece.precision.empty() ? -1 : numberIn(piece.precision.drop_front(), piece);
        const auto append = [&](const char* length, auto value) {
            const std::string format =
                "%" + piece.flags.str() + "*.*" + length + (piece.letter == 'm' ? 's' : piece.letter);
            llvm::raw_string_ostream(m_text) << llvm::format(format.c_str(), width, precision, value);
        };
        m_values.goTo(piece.position);
        if (piece.letter == '%') {
            m_text += '%';
        } else if (piece.letter == 'n') {
            m_call.writeInteger(m_values.nextPointer(piece), piece.bits, m_text.size());
        } else if (piece.isInteger()) {
            const llvm::APInt bits = m_values.next(piece, std::max(piece.bits, 32U)).trunc(piece.bits);
            append("ll", static_cast<long long>(piece.isOneOf("di") ? bits.getSExtValue() : bits.getZExtValue()));
        } else if (piece.isReal()) {
            const auto appendAs = [&]<class Float>(Float) {
                append(sizeof(Float) > 8 ? "L" : "",
                       toHost<Float>({semanticsOf<Float>(), m_values.next(piece, piece.bits, true)}));
            };
            if ((piece.bits > 64 && m_call.abi().triple.isOSWindows()) || !withHostFloat(piece.bits, appendAs))
                unsupported("the long double of " + m_call.abi().triple.str());
        } else if (piece.letter == 'p') {
            append("", std::bit_cast<const void*>(m_values.nextPointer(piece).address));
        } else if (piece.letter == 'c' && piece.length.empty()) {
            append("", static_cast<int>(m_values.next(piece, 32).getSExtValue()));
        } else if (piece.letter == 's' && piece.length.empty()) {
            const Pointer place = m_values.nextPointer(piece);
            const std::string text =
                m_call.memory().readString(place, m_call.machine().now(), precision < 0 ? -1 : precision);
            if (m_onString)
                m_onString(place, text.size());
            append("", text.c_str());
        } else if (piece.letter == 'm') {
            append("", static_cast<const char*>(std::strerror(m_call.error())));
        } else {
            unsupported("the printf conversion " + piece.text.str());
        }
    }

    const LibraryCall& m_call;
    FormatArguments m_values;
    llvm::function_ref<void(Pointer, std::size_t)> m_onString;
    std::string m_text;
};

} // namespace

std::string formatted(const LibraryCall& call, llvm::function_ref<void(Pointer, std::size_t)> onString) {
    return Formatter(call, onString).run();
}

} // namespace irloom::step

#include "codegen/worker/step/library/Library.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

namespace irloom::step {

namespace {

constexpr int widestField = 1 << 20;

/// Fills in a format. Each conversion is handed to the host's printf with an argument of the type that it asks for.
class Formatter {
public:
    Formatter(const LibraryCall& call, unsigned format)
        : m_call(call), m_values(call, format + call.checkingArguments()) {
        const std::string pattern =
            hostFormat(call.string(format + call.checkingArguments()), FormatUse::Printing, call.abi());
        for (m_rest = pattern; !m_rest.empty();) {
            m_text += take([](char byte) { return byte != '%'; });
            if (m_rest.consume_front("%"))
                convert();
        }
        call.memory().spendEffort(8 * m_text.size());
    }

    const std::string& text() const { return m_text; }

private:
    std::string take(llvm::function_ref<bool(char)> belongs) {
        const llvm::StringRef taken = m_rest.take_while(belongs);
        m_rest = m_rest.drop_front(taken.size());
        return taken.str();
    }

    int number() {
        const long long value = m_rest.consume_front("*") ? m_values.next(32).getSExtValue()
                                                          : std::strtoll(take(llvm::isDigit).c_str(), nullptr, 10);
        if (std::abs(value) > widestField)
            unsupported("a printf field of more than a million characters");
        return static_cast<int>(value);
    }

    template <class Value>
    void append(const std::string& ending, Value value) {
        llvm::raw_string_ostream(m_text) << llvm::format(("%" + m_flags + "*.*" + ending).c_str(), m_width, m_precision,
                                                         value);
    }

    void convert() {
        m_flags = take([](char byte) { return llvm::StringRef("-+ #0'").contains(byte); });
        m_width = number();
        m_precision = m_rest.consume_front(".") ? number() : -1;
        const std::string length = take([](char byte) { return llvm::StringRef("hljztL").contains(byte); });
        const std::string kind = m_rest.take_front().str();
        m_rest = m_rest.drop_front(kind.size());
        const auto isOneOf = [&](llvm::StringRef kinds) { return !kind.empty() && kinds.contains(kind); };
        if (kind == "%")
            m_text += kind;
        else if (isOneOf("diouxXc") && (length.empty() || length.front() == 'h'))
            append(length + kind, static_cast<int>(m_values.next(32).getSExtValue()));
        else if (isOneOf("diouxX"))
            append("ll" + kind, static_cast<long long>(m_values.next(64).getSExtValue()));
        else if (isOneOf("fFeEgGaA"))
            appendReal(length == "L", kind);
        else if (kind == "p")
            append(kind, std::bit_cast<const void*>(m_values.nextPointer()));
        else if (kind == "s" && length.empty())
            append(kind,
                   m_call.memory()
                       .readString(m_values.nextPointer(), m_call.machine().now(), m_precision < 0 ? -1 : m_precision)
                       .c_str());
        else
            unsupported("the printf conversion %" + length + kind);
    }

    void appendReal(bool isLong, const std::string& kind) {
        if (!isLong)
            return append(kind, m_values.next(64, true).bitsToDouble());
        constexpr unsigned width = std::numeric_limits<long double>::digits == 64 ? 80 : 128;
        if (m_call.abi().longDoubleBits != width || m_call.abi().triple.isOSWindows())
            unsupported("the long double of " + m_call.abi().triple.str());
        long double value = 0;
        llvm::StoreIntToMemory(m_values.next(width, true), reinterpret_cast<std::uint8_t*>(&value), width / 8);
        append("L" + kind, value);
    }

    const LibraryCall& m_call;
    FormatArguments m_values;
    llvm::StringRef m_rest;
    std::string m_text;
    std::string m_flags;
    int m_width = 0;
    int m_precision = -1;
};

/// Gives the number of bytes, unless the caller gives something else afterwards. Writing to stdin fails.
void put(LibraryCall& call, const std::string& text, int descriptor = 1) {
    if (descriptor != 0)
        call.print(text, descriptor);
    call.give(descriptor == 0 ? -1 : std::ssize(text));
}

void putCharacter(LibraryCall& call, int descriptor) {
    put(call, std::string(1, static_cast<char>(call.word(0))), descriptor);
    call.give(descriptor == 0 ? -1 : call.integer(0) & 0xFF);
}

void printToMemory(LibraryCall& call, unsigned format, std::uint64_t room) {
    const std::string text = Formatter(call, format).text();
    if (room > 0)
        call.writeString(call.word(0), text.substr(0, room - 1));
    call.give(std::ssize(text));
}

} // namespace

void addOutputFunctions(LibraryTable& table) {
    table["printf"] = table["vprintf"] = [](LibraryCall& c) { put(c, Formatter(c, 0).text()); };
    table["fprintf"] = table["vfprintf"] = [](LibraryCall& c) { put(c, Formatter(c, 1).text(), c.descriptor(0)); };
    table["sprintf"] = table["vsprintf"] = [](LibraryCall& c) { printToMemory(c, 1, -1); };
    table["snprintf"] = table["vsnprintf"] = [](LibraryCall& c) { printToMemory(c, 2, c.word(1)); };
    table["puts"] = [](LibraryCall& c) { put(c, c.string(0) + "\n"); };
    table["putchar"] = [](LibraryCall& c) { putCharacter(c, 1); };
    table["putc"] = table["fputc"] = [](LibraryCall& c) { putCharacter(c, c.descriptor(1)); };
    table["fputs"] = [](LibraryCall& c) {
        put(c, c.string(0), c.descriptor(1));
        c.give(c.descriptor(1) == 0 ? -1 : 1);
    };
    table["fwrite"] = [](LibraryCall& c) {
        put(c, c.bytes(0, llvm::SaturatingMultiply(c.word(1), c.word(2))), c.descriptor(3));
        c.give(c.word(1) == 0 || c.descriptor(3) == 0 ? 0 : static_cast<std::int64_t>(c.word(2)));
    };
    table["write"] = [](LibraryCall& c) {
        put(c, c.bytes(1, c.word(2)), c.integer(0) == 1 || c.integer(0) == 2 ? c.integer(0) : 0);
    };
    table["fflush"] = table["setvbuf"] = table["setbuf"] = [](LibraryCall&) {};
    table["putchard"] = [](LibraryCall& c) {
        c.print(std::string(1, static_cast<char>(std::lround(std::trunc(c.real(0))))));
        c.giveReal(0);
    };
    table["printd"] = [](LibraryCall& c) {
        c.print(std::to_string(c.real(0)) + "\n");
        c.giveReal(0);
    };
}

} // namespace irloom::step

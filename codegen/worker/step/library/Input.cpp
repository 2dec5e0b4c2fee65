#include "codegen/worker/step/library/Library.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

#include <cstdio>

namespace irloom::step {

namespace {

/// Standard input or a string, a byte at a time.
class Reader {
public:
    /// Only stdin has anything to read.
    Reader(const LibraryCall& call, int descriptor)
        : m_call(call), m_text(descriptor == 0 ? std::nullopt : std::optional("")) {}
    Reader(const LibraryCall& call, std::string text) : m_call(call), m_text(std::move(text)) {}

    int peek(std::size_t ahead = 0) const {
        LibraryState& state = m_call.library();
        if (m_text)
            return m_taken + ahead < m_text->size() ? static_cast<unsigned char>((*m_text)[m_taken + ahead]) : EOF;
        if (ahead < state.unread.size())
            return static_cast<unsigned char>(state.unread[ahead]);
        const llvm::StringRef rest =
            m_call.machine().console().input(state.inputPosition + ahead - state.unread.size());
        state.sawEndOfInput |= rest.empty();
        return rest.empty() ? EOF : static_cast<unsigned char>(rest.front());
    }

    int get() {
        const int byte = peek();
        m_taken += byte == EOF ? 0 : 1;
        if (LibraryState& state = m_call.library(); !m_text && !state.unread.empty())
            state.unread.erase(0, 1);
        else if (!m_text && byte != EOF)
            ++state.inputPosition;
        return byte;
    }

    /// Through `last`, or up to `most` bytes.
    std::string read(std::uint64_t most, int last = EOF) {
        std::string bytes;
        while (bytes.size() < most && peek() != EOF && (bytes.empty() || bytes.back() != last))
            bytes += static_cast<char>(get());
        return bytes;
    }

    void skipSpace() {
        while (std::isspace(peek()) != 0)
            get();
    }

    std::size_t taken() const { return m_taken; }

private:
    const LibraryCall& m_call;
    std::optional<std::string> m_text;
    std::size_t m_taken = 0;
};

/// Follows a format. Each conversion is handed to the host's sscanf, with the input up to the end of its line.
class Scan {
public:
    Scan(LibraryCall& call, Reader reader, unsigned format)
        : m_call(call), m_reader(std::move(reader)), m_places(call, format) {
        const std::string pattern = hostFormat(call.string(format), FormatUse::Scanning, call.abi());
        bool matches = true;
        for (m_rest = pattern; matches && !m_rest.empty();)
            matches = step();
        call.give(!matches && m_assigned == 0 && m_reader.peek() == EOF ? EOF : m_assigned);
    }

private:
    bool step() {
        const char first = std::exchange(m_rest, m_rest.drop_front()).front();
        if (first == '%' && !m_rest.consume_front("%"))
            return convert();
        if (llvm::isSpace(first) || first == '%')
            m_reader.skipSpace();
        return llvm::isSpace(first) || (m_reader.peek() == static_cast<unsigned char>(first) && m_reader.get() != EOF);
    }

    std::string take(std::size_t count) { return std::exchange(m_rest, m_rest.substr(count)).take_front(count).str(); }

    bool convert() {
        const bool assigns = !m_rest.consume_front("*");
        const std::string width = take(m_rest.find_first_not_of("0123456789"));
        const std::string length = take(m_rest.find_first_not_of("hljzt"));
        const std::string kind =
            take(m_rest.starts_with("[") ? m_rest.find(']', m_rest.starts_with("[^") ? 3 : 2) + 1 : 1);
        const bool isText = kind == "s" || kind == "c" || kind.starts_with("[");
        if (kind.empty() || (isText ? !length.empty() : !llvm::StringRef("diouxXfFeEgGn").contains(kind)))
            unsupported("the scanf conversion %" + length + kind);
        std::string value = kind == "n" ? std::string(8, '\0') : match(width, length, kind);
        if (value.empty())
            return false;
        if (kind == "n")
            llvm::support::endian::write64le(value.data(), m_reader.taken());
        if (!isText)
            value.resize(sizeOf(length, kind));
        if (!isText && m_call.memory().isBigEndian())
            std::ranges::reverse(value);
        if (assigns)
            m_call.memory().writeBytes(m_places.nextPointer(), value);
        m_assigned += assigns && kind != "n" ? 1 : 0;
        return true;
    }

    /// The bytes to store, or none if the input does not match.
    std::string match(const std::string& width, const std::string& length, const std::string& kind) {
        if (kind == "c")
            return m_reader.read(width.empty() ? 1 : std::strtoull(width.c_str(), nullptr, 10));
        if (!kind.starts_with("["))
            m_reader.skipSpace();
        std::string line;
        for (int byte = 0; line.size() < 65536 && byte != '\n' && !(byte == ' ' && !kind.starts_with("[")) &&
                           (byte = m_reader.peek(line.size())) != EOF;)
            line += static_cast<char>(byte);
        std::string value(line.size() + 16, '\0');
        int used = 0;
        if (std::sscanf(line.c_str(), ("%" + width + length + kind + "%n").c_str(), value.data(), &used) != 1)
            return {};
        m_reader.read(used);
        return kind == "s" || kind.starts_with("[") ? value.substr(0, used + 1) : value;
    }

    static std::size_t sizeOf(const std::string& length, const std::string& kind) {
        if (length.starts_with("h") && !llvm::StringRef("fFeEgG").contains(kind))
            return length.size() == 1 ? 2 : 1;
        return length.empty() ? 4 : 8;
    }

    LibraryCall& m_call;
    Reader m_reader;
    FormatArguments m_places;
    llvm::StringRef m_rest;
    int m_assigned = 0;
};

void readLine(LibraryCall& call) {
    const std::string line = Reader(call, call.descriptor(2)).read(std::max(call.integer(1), 1) - 1, '\n');
    if (line.empty() && call.integer(1) != 1)
        return;
    call.writeString(call.word(0), line);
    call.give(static_cast<std::int64_t>(call.word(0)));
}

void readItems(LibraryCall& call) {
    const std::string bytes =
        Reader(call, call.descriptor(3)).read(llvm::SaturatingMultiply(call.word(1), call.word(2)));
    call.memory().writeBytes(call.word(0), bytes);
    call.give(bytes.empty() ? 0 : static_cast<std::int64_t>(bytes.size() / call.word(1)));
}

void unread(LibraryCall& call) {
    const bool isTaken = call.descriptor(1) == 0 && call.integer(0) != EOF;
    if (isTaken) {
        call.library().unread.insert(0, 1, static_cast<char>(call.word(0)));
        call.library().sawEndOfInput = false;
    }
    call.give(isTaken ? call.integer(0) & 0xFF : EOF);
}

} // namespace

void addInputFunctions(LibraryTable& table) {
    table["getchar"] = [](LibraryCall& c) { c.give(Reader(c, 0).get()); };
    table["getc"] = table["fgetc"] = [](LibraryCall& c) { c.give(Reader(c, c.descriptor(0)).get()); };
    table["ungetc"] = unread;
    table["fgets"] = readLine;
    table["fread"] = readItems;
    table["feof"] = [](LibraryCall& c) { c.give(c.descriptor(0) == 0 && c.library().sawEndOfInput ? 1 : 0); };
    table["scanf"] = table["vscanf"] = [](LibraryCall& c) { const Scan scan(c, {c, 0}, 0); };
    table["fscanf"] = table["vfscanf"] = [](LibraryCall& c) { const Scan scan(c, {c, c.descriptor(0)}, 1); };
    table["sscanf"] = table["vsscanf"] = [](LibraryCall& c) { const Scan scan(c, {c, c.string(0)}, 1); };
}

} // namespace irloom::step

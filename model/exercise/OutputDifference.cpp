#include "model/exercise/OutputDifference.h"

#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace irloom {

namespace {

/// How many characters are quoted on each side of the difference.
constexpr std::size_t quotedContext = 30;
constexpr llvm::UTF32 openBox = U'␣';

/// A character in UTF-8, or one byte that is part of none. It has no bytes at the end of a text.
struct Glyph {
    llvm::StringRef bytes;
    std::optional<llvm::UTF32> code;

    static Glyph firstOf(llvm::StringRef text) {
        if (text.empty())
            return {};
        const llvm::UTF8* end = text.bytes_begin();
        llvm::UTF32 code = 0;
        if (llvm::convertUTF8Sequence(&end, text.bytes_end(), &code, llvm::strictConversion) != llvm::conversionOK)
            return {text.take_front()};
        return {text.take_front(end - text.bytes_begin()), code};
    }

    /// Unicode calls its spaces and fillers printable.
    bool isUnseen() const {
        constexpr std::u32string_view blanks = U"\u00A0\u115F\u1160\u1680\u202F\u205F\u2800\u3000\u3164\uFFA0";
        return !code || *code == openBox || (*code >= 0x2000 && *code <= 0x200F) ||
               blanks.find(*code) != std::u32string_view::npos || !llvm::sys::unicode::isPrintable(*code) ||
               llvm::sys::unicode::isFormatting(*code) || llvm::sys::unicode::columnWidthUTF8(bytes) <= 0;
    }

    std::string shown() const {
        if (const std::size_t known = llvm::StringRef("\n\r\t\"\\").find(bytes.front()); known != llvm::StringRef::npos)
            return {'\\', "nrt\"\\"[known]};
        if (!isUnseen())
            return bytes.str();
        return bytes.size() == 1 ? "\\x" + llvm::toHex(bytes) : sentence("\\u{0}{1:X-4}{2}", '{', *code, '}');
    }
};

/// With its line feed.
llvm::StringRef lineFrom(llvm::StringRef text, std::size_t start) {
    return text.slice(start, std::min(text.find('\n', start), text.size()) + 1);
}

/// The characters of `line` around the one at `column`, which counts from 0.
std::string quoteAround(llvm::StringRef line, std::size_t column) {
    const std::size_t first = column - std::min(column, quotedContext);
    const char* trailingBlanks = line.rtrim(" \t\r\n").end();
    std::string quote = first > 0 ? "…\"" : "\"";
    for (std::size_t index = 0; !line.empty() && index <= column + quotedContext; ++index) {
        const Glyph glyph = Glyph::firstOf(line);
        if (index >= first)
            quote += glyph.bytes == " " && line.begin() >= trailingBlanks ? "␣" : glyph.shown();
        line = line.drop_front(glyph.bytes.size());
    }
    return quote + (line.empty() ? "\"" : "\"…");
}

/// What the quotes may not make plain, given the rest of each line from where they part.
std::string remarkOn(llvm::StringRef expected, llvm::StringRef printed) {
    if (expected == "\n" && printed.empty())
        return " The last line feed is missing.";
    if (expected.empty() && printed == "\n")
        return " No line feed is expected at the end.";
    const Glyph wanted = Glyph::firstOf(expected);
    const Glyph got = Glyph::firstOf(printed);
    // Letters of two alphabets can look alike.
    if (!wanted.isUnseen() && !got.isUnseen() && wanted.bytes.size() + got.bytes.size() > 2)
        return sentence(" That is U+{0:X-4} for U+{1:X-4}.", *got.code, *wanted.code);
    return "";
}

} // namespace

std::optional<std::string> outputDifference(llvm::StringRef expected, llvm::StringRef printed) {
    if (expected == printed)
        return std::nullopt;
    const llvm::StringRef agreed = expected.take_front(std::ranges::mismatch(expected, printed).in1 - expected.begin());
    const std::size_t number = agreed.count('\n') + 1;
    const std::size_t start = number == 1 ? 0 : agreed.rfind('\n') + 1;
    const llvm::StringRef wanted = lineFrom(expected, start);
    const llvm::StringRef got = lineFrom(printed, start);
    if (got.empty())
        return sentence("Line {0} of the output is missing: expected {1}.", number, quoteAround(wanted, 0));
    if (wanted.empty())
        return sentence("Line {0} of the output is {1}, expected no such line.", number, quoteAround(got, 0));
    std::size_t column = 0;
    std::size_t offset = 0;
    for (Glyph glyph; (glyph = Glyph::firstOf(wanted.substr(offset))).bytes == Glyph::firstOf(got.substr(offset)).bytes;
         ++column)
        offset += glyph.bytes.size();
    return sentence("Line {0} of the output{1} is {2}, expected {3}.{4}", number,
                    column > quotedContext ? sentence(", around column {0},", column + 1) : "",
                    quoteAround(got, column), quoteAround(wanted, column),
                    remarkOn(wanted.substr(offset), got.substr(offset)));
}

} // namespace irloom

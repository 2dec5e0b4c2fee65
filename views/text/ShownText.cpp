#include "views/text/ShownText.h"

#include "model/core/LineDiff.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

namespace irloom {

namespace {

/// A QTextDocument would begin a new line at each of these, or show nothing.
constexpr std::u32string_view unshowable = U"\r\u2028\u2029\uFDD0\uFDD1\uFEFF";

/// Takes one character, as it is shown, off the front of `bytes`.
char32_t takeCharacter(std::string_view& bytes) {
    if (bytes.starts_with("\r\n"))
        bytes.remove_prefix(1);
    const auto* first = reinterpret_cast<const llvm::UTF8*>(bytes.data());
    const llvm::UTF8* next = first;
    llvm::UTF32 character = 0;
    const bool isValid = llvm::convertUTF8Sequence(&next, first + bytes.size(), &character, llvm::strictConversion) ==
                         llvm::conversionOK;
    bytes.remove_prefix(isValid ? next - first : 1);
    return isValid && unshowable.find(character) == std::u32string_view::npos ? character : U'\uFFFD';
}

std::string_view fromLine(std::string_view bytes, qsizetype number) {
    for (; number > 1 && !bytes.empty(); --number)
        bytes.remove_prefix(std::min(bytes.find('\n'), bytes.size() - 1) + 1);
    return bytes;
}

/// Each with its line end.
struct Lines {
    std::vector<std::string_view> lines;
    std::vector<std::size_t> hashes;

    explicit Lines(std::string_view bytes) {
        for (; !bytes.empty(); bytes.remove_prefix(lines.back().size())) {
            lines.push_back(bytes.substr(0, bytes.size() - fromLine(bytes, 2).size()));
            hashes.push_back(std::hash<std::string_view>()(lines.back()));
        }
    }
};

/// How many of the bytes show as `front`.
std::size_t sizeOfFront(std::string_view bytes, QStringView front) {
    std::string_view rest = fromLine(bytes, front.count(u'\n') + 1);
    for (qsizetype left = front.size() - front.lastIndexOf(u'\n') - 1; left > 0 && !rest.empty();)
        left -= QChar::requiresSurrogates(takeCharacter(rest)) ? 2 : 1;
    return bytes.size() - rest.size();
}

} // namespace

Difference differenceOf(QStringView before, QStringView after) {
    qsizetype front = std::ranges::mismatch(before, after).in1 - before.begin();
    if (front > 0 && before[front - 1].isHighSurrogate())
        --front;
    qsizetype back = std::mismatch(before.rbegin(), before.rend() - front, after.rbegin(), after.rend() - front).first -
                     before.rbegin();
    if (back > 0 && before[before.size() - back].isLowSurrogate())
        --back;
    return {front, before.size() - front - back, after.size() - front - back};
}

QString shownText(std::string_view bytes) {
    QString text;
    text.reserve(std::ssize(bytes));
    while (!bytes.empty()) {
        const auto isPlain = [](unsigned char byte) { return byte < 0x80 && byte != '\r'; };
        const qsizetype plain = std::ranges::find_if_not(bytes, isPlain) - bytes.begin();
        text += QLatin1String(bytes.data(), plain);
        bytes.remove_prefix(plain);
        if (!bytes.empty())
            text.append(QStringView(QChar::fromUcs4(takeCharacter(bytes))));
    }
    return text;
}

std::string withChange(std::string bytes, QStringView before, QStringView after) {
    const auto [start, removed, added] = differenceOf(before, after);
    QString inserted = after.sliced(start, added).toString();
    if (llvm::StringRef(bytes).split('\n').first.ends_with("\r"))
        inserted.replace("\n", "\r\n");
    const std::size_t from = sizeOfFront(bytes, before.first(start));
    const std::size_t size = sizeOfFront(std::string_view(bytes).substr(from), before.sliced(start, removed));
    bytes.replace(from, size, inserted.toStdString());
    return bytes;
}

std::vector<std::pair<Difference, QString>> changesBetween(std::string_view before, std::string_view after) {
    const Lines old(before);
    const Lines fresh(after);
    std::vector<std::pair<Difference, QString>> changes;
    qsizetype position = 0;
    QString removed;
    QString added;
    const auto close = [&] {
        if (Difference run = differenceOf(removed, added); run.removed > 0 || run.added > 0)
            changes.push_back({{position + run.start, run.removed, run.added}, added.mid(run.start, run.added)});
        position += std::exchange(removed, {}).size();
        added.clear();
    };
    auto oldLine = old.lines.begin();
    auto freshLine = fresh.lines.begin();
    for (const DiffStep step : diffLines(old.hashes, fresh.hashes)) {
        if (step == DiffStep::Remove) {
            removed += shownText(*oldLine++);
        } else if (step == DiffStep::Add) {
            added += shownText(*freshLine++);
        } else {
            close();
            position += shownText(*oldLine++).size();
            ++freshLine;
        }
    }
    close();
    return changes;
}

} // namespace irloom

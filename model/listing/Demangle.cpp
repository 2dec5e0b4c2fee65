#include "model/listing/Demangle.h"

#include "model/core/Names.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Demangle/ItaniumDemangle.h>
#include <llvm/IR/GlobalValue.h>

#include <QRegularExpression>

namespace irloom {

namespace {

/// The demanglers recurse, so a longer name could exhaust the stack.
constexpr std::size_t longestMangledName = 2048;
/// References to earlier parts of a name multiply its length. Only the demangler of C++ can be stopped on the way, so
/// for the others they are counted.
constexpr qsizetype mostBackReferences = 24;
constexpr unsigned mostPrintedParts = 20'000;

QString takeText(char* text) {
    const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
    return QString::fromUtf8(text).simplified();
}

class BoundedBuffer : public llvm::itanium_demangle::OutputBuffer {
public:
    bool isExhausted() const { return m_parts > mostPrintedParts; }

    void printLeft(const llvm::itanium_demangle::Node& node) override {
        if (++m_parts <= mostPrintedParts)
            OutputBuffer::printLeft(node);
    }
    void printRight(const llvm::itanium_demangle::Node& node) override {
        if (++m_parts <= mostPrintedParts)
            OutputBuffer::printRight(node);
    }

private:
    unsigned m_parts = 0;
};

/// Rust's older names are C++ names with escapes, whose last part is a hash.
std::optional<QString> legacyRustName(QString name) {
    static const QRegularExpression hash(R"(::h[0-9a-f]{16}( \(\..*\))?$)");
    static const QRegularExpression escape(R"((?:(?<=^|::)_)?\$(u[0-9a-f]{1,5}|[A-Z]{1,2})\$|\.\.)");
    static const std::map<QString, QString> escapes{{"SP", "@"}, {"BP", "*"}, {"RF", "&"}, {"LT", "<"}, {"GT", ">"},
                                                    {"LP", "("}, {"RP", ")"}, {"C", ","},  {"", "::"}};
    if (!name.contains(hash))
        return std::nullopt;
    name.remove(hash);
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(name)) {
        const QString code = match.captured(1);
        plain += name.sliced(done, match.capturedStart() - done);
        if (code.startsWith('u'))
            plain += QStringView(QChar::fromUcs4(code.sliced(1).toUInt(nullptr, 16)));
        else
            plain += escapes.contains(code) ? escapes.at(code) : match.captured();
        done = match.capturedEnd();
    }
    return (plain + name.sliced(done)).simplified();
}

SourceName itaniumName(const std::string& symbol) {
    llvm::ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(symbol.c_str()))
        return {};
    BoundedBuffer buffer;
    const QString full = takeText(demangler.finishDemangle(&buffer));
    if (buffer.isExhausted())
        return {};
    if (const std::optional<QString> rust = legacyRustName(full))
        return {*rust, *rust};
    std::size_t size = 0;
    return {full, demangler.isFunction() ? takeText(demangler.getFunctionName(nullptr, &size)) : full};
}

QString microsoftName(llvm::StringRef symbol, int flags) {
    return takeText(llvm::microsoftDemangle(symbol, nullptr, nullptr, static_cast<llvm::MSDemangleFlags>(flags)));
}

QString replaceSymbols(const QString& text, const QRegularExpression& symbol) {
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : symbol.globalMatch(text)) {
        const auto [full, brief] = sourceNameOf(bareName("@" + match.captured().toStdString()));
        if (brief.isEmpty())
            continue;
        const QString gloss = " (" + full + ")";
        const bool wouldRepeat =
            full.startsWith(brief) && QStringView(text).sliced(match.capturedEnd()).startsWith(gloss);
        result += text.sliced(done, match.capturedStart() - done) + (wouldRepeat ? full : brief);
        done = match.capturedEnd() + (wouldRepeat ? gloss.size() : 0);
    }
    return result + text.sliced(done);
}

} // namespace

SourceName sourceNameOf(llvm::StringRef symbol) {
    symbol = llvm::GlobalValue::dropLLVMManglingEscape(symbol);
    if (symbol.size() > longestMangledName || !(symbol.starts_with("_") || symbol.starts_with("?")))
        return {};
    if (symbol.starts_with("_Z") || symbol.starts_with("__Z") || symbol.starts_with("___Z"))
        return itaniumName(symbol.str());
    static const QRegularExpression backReference(R"(B[0-9A-Za-z]{0,2}_|Q[A-Z]?[a-z]|\?\$)");
    if (QString::fromLatin1(symbol.data(), std::ssize(symbol)).count(backReference) > mostBackReferences)
        return {};
    if (symbol.starts_with("?")) {
        const QString bare =
            microsoftName(symbol, llvm::MSDF_NoAccessSpecifier | llvm::MSDF_NoCallingConvention |
                                      llvm::MSDF_NoReturnType | llvm::MSDF_NoMemberType | llvm::MSDF_NoVariableType);
        static const QRegularExpression parameters(R"((\((?:[^()]++|(?1))*\))[\w &]*$)");
        return {bare, QString(bare).remove(parameters)};
    }
    std::string name;
    if (!llvm::nonMicrosoftDemangle(symbol, name))
        return {};
    return {QString::fromStdString(name).simplified(), QString::fromStdString(name).simplified()};
}

QString demangledName(const llvm::GlobalValue& global) {
    return sourceNameOf(global.getName()).full;
}

QString readableName(const llvm::GlobalValue& global) {
    const QString demangled = demangledName(global);
    return demangled.isEmpty() ? QString::fromStdString(nameOf(global)) : demangled;
}

QString withSourceNames(const QString& text) {
    static const QRegularExpression symbol(R"re((?<=@)(?:_[\w$]+(?:\.+[\w$]+)*|"(?:\\01)?[_?][^"]+"))re");
    return replaceSymbols(text, symbol);
}

QString assemblyWithSourceNames(const QString& line) {
    static const QRegularExpression symbol(
        R"re(^\s*\.(?:asci[iz]|string)\b.*(*SKIP)(*FAIL)|\b__?[ZR][\w$]+(?:\.\.[\w$]+)*|"\?[^"]+")re");
    return replaceSymbols(line, symbol);
}

} // namespace irloom

#include "codegen/worker/native/AssemblyReader.h"

#include "codegen/common/Targets.h"
#include "codegen/worker/native/Tracing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCParser/AsmLexer.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>

namespace irloom {
namespace {

constexpr llvm::StringLiteral markPrefix = "irloom_block_";

/// One line, as the target's own lexer cuts it.
struct LexedLine : llvm::AsmCommentConsumer {
    llvm::StringRef code;
    /// With its marker, and without it.
    llvm::StringRef comment;
    llvm::StringRef remark;
    /// A directive, a mnemonic or a label.
    llvm::StringRef name;
    bool isLabel = false;

    LexedLine(const std::string& line, const llvm::MCAsmInfo& syntax) : code(llvm::StringRef(line).rtrim()) {
        llvm::AsmLexer lexer(syntax);
        lexer.setBuffer(line);
        lexer.setCommentConsumer(this);
        if (lexer.Lex().is(llvm::AsmToken::Identifier))
            name = lexer.getTok().getString();
        isLabel = !name.empty() && lexer.Lex().is(llvm::AsmToken::Colon);
        while (lexer.isNot(llvm::AsmToken::Eof))
            lexer.Lex();
        if (!remark.data())
            return;
        const std::size_t start = code.take_front(remark.begin() - code.begin() + syntax.getCommentString().size())
                                      .rfind(syntax.getCommentString());
        comment = code.substr(start);
        code = code.take_front(start).rtrim();
        remark = comment.substr(syntax.getCommentString().size()).trim();
    }

    void HandleComment(llvm::SMLoc, llvm::StringRef text) override { remark = text; }
};

/// Whether it lays down bytes, or the types of a WebAssembly function, and is not only for the linker or a debugger.
bool isWorthReading(llvm::StringRef directive, const llvm::MCAsmInfo& syntax, const llvm::Triple& target) {
    const auto isIt = [directive](const char* spelling) {
        return spelling && llvm::StringRef(spelling).trim() == directive;
    };
    return llvm::any_of(std::array{syntax.getData8bitsDirective(), syntax.getData16bitsDirective(),
                                   syntax.getData32bitsDirective(), syntax.getData64bitsDirective(),
                                   syntax.getAsciiDirective(), syntax.getAscizDirective(), syntax.getZeroDirective(),
                                   ".fill", ".comm", ".lcomm", ".zerofill", ".inst", ".functype", ".reg", ".param"},
                        isIt) ||
           (directive == ".local" && target.isWasm());
}

/// Narrower than LLVM writes it, which is with tabs, and with comments from column 40.
std::string tightened(const LexedLine& line) {
    constexpr std::size_t operandColumn = 10;
    const auto [mnemonic, operands] = line.code.ltrim().split('\t');
    std::string text = (!line.code.empty() && llvm::isSpace(line.code.front()) ? "  " : "") + mnemonic.rtrim().str();
    if (!operands.empty())
        text += std::string(operandColumn - std::min(text.size(), operandColumn - 1), ' ') + operands.str();
    const bool startsBlock = line.code.empty() && line.remark.starts_with("%bb.");
    if (startsBlock) {
        const auto [number, name] = line.comment.split(':');
        return (number + ":" + (name.trim().empty() ? "" : "  ") + name.trim()).str();
    }
    return line.comment.empty() ? text : text + "  " + line.comment.str();
}

/// Puts names in the place of marks, and gives the first block that the line names.
std::optional<unsigned> unmark(std::string& line, llvm::ArrayRef<std::string> blockNames) {
    std::optional<unsigned> first;
    for (std::size_t at = line.find(markPrefix); at != std::string::npos; at = line.find(markPrefix, at)) {
        llvm::StringRef rest = llvm::StringRef(line).substr(at + markPrefix.size());
        unsigned block = 0;
        if (rest.consumeInteger(10, block) || block >= blockNames.size() || !rest.consume_front("_"))
            break;
        first = first.value_or(block);
        line.replace(at, line.size() - rest.size() - at, blockNames[block]);
        at += blockNames[block].size();
    }
    return first;
}

} // namespace

std::string blockMark(std::size_t index) {
    return markPrefix.str() + std::to_string(index) + "_";
}

std::vector<AssemblyLine> readAssembly(const std::string& assembly, const llvm::Triple& target,
                                       llvm::ArrayRef<std::string> blockNames,
                                       llvm::ArrayRef<TextPosition> blockPositions) {
    const std::unique_ptr<llvm::MCRegisterInfo> registers(backEndFor(target)->createMCRegInfo(target));
    const std::unique_ptr<llvm::MCAsmInfo> syntax(backEndFor(target)->createMCAsmInfo(*registers, target, {}));
    std::vector<AssemblyLine> lines;
    TextPosition block;
    IrOrigin origin = IrOrigin::None;
    for (const llvm::StringRef written : llvm::split(assembly, '\n')) {
        if (const std::optional<IrOrigin> marked = originMarkedBy(written)) {
            origin = *marked;
            continue;
        }
        const std::string text = written.str() + '\n';
        const LexedLine line(text, *syntax);
        const bool boundsFunction =
            (line.isLabel && (line.name.contains("func_begin") || line.name.contains("func_end"))) ||
            (line.code.empty() && line.remark.starts_with("-- "));
        if (boundsFunction || line.remark.starts_with("%bb."))
            block = {};
        const bool isBookkeeping = line.code.empty() && (line.remark.empty() || line.remark.starts_with("kill:") ||
                                                         line.remark.starts_with("implicit-def:"));
        if (boundsFunction || isBookkeeping ||
            (line.name.starts_with(".") && !line.isLabel && !isWorthReading(line.name, *syntax, target)))
            continue;
        std::string shown = tightened(line);
        if (const std::optional<unsigned> named = unmark(shown, blockNames))
            block = blockPositions[*named];
        lines.push_back({std::move(shown), block, origin});
    }
    return lines;
}

} // namespace irloom

#include "model/text/PrintedFunction.h"

#include "model/text/Scanner.h"

#include <llvm/IR/Function.h>

namespace irloom {

namespace {

llvm::StringRef withoutComment(llvm::StringRef text) {
    if (!text.contains(';'))
        return text;
    for (const Token& token : scan(text)) {
        if (token.kind == Lexeme::Comment)
            return text.take_front(token.text.begin() - text.begin()).rtrim();
    }
    return text;
}

bool startsWithRecord(llvm::StringRef text) {
    return text.starts_with("    #dbg_");
}

bool continuesInstruction(llvm::StringRef text) {
    return (text.starts_with("   ") && !startsWithRecord(text)) || text.starts_with("  ]");
}

PrintedInstruction cutInstruction(llvm::StringRef& printed, const llvm::Instruction& instruction) {
    PrintedInstruction result{&instruction};
    while (startsWithRecord(printed))
        result.records.push_back(takeLine(printed));
    const llvm::StringRef start = printed;
    llvm::StringRef last = takeLine(printed);
    while (continuesInstruction(printed))
        last = takeLine(printed);
    result.text = withoutComment(start.take_front(last.end() - start.begin())).rtrim();
    return result;
}

PrintedBlock cutBlock(llvm::StringRef& printed, const llvm::BasicBlock& block) {
    PrintedBlock result{&block};
    printed = printed.ltrim('\n');
    if (!printed.starts_with(" ")) {
        const llvm::StringRef line = takeLine(printed);
        result.label = line.take_front(line.find(':', line.starts_with("\"") ? line.find('"', 1) : 0) + 1);
        result.predecessors = line.drop_front(result.label.size()).trim();
    }
    for (const llvm::Instruction& instruction : block)
        result.instructions.push_back(cutInstruction(printed, instruction));
    return result;
}

} // namespace

PrintedFunction cutFunction(llvm::StringRef& printed, const llvm::Function& function) {
    PrintedFunction result;
    while (printed.starts_with("\n") || printed.starts_with(";")) {
        if (const llvm::StringRef line = takeLine(printed); line.starts_with("; Function Attrs:"))
            result.attributes = line;
    }
    result.header = takeLine(printed);
    for (const llvm::BasicBlock& block : function)
        result.blocks.push_back(cutBlock(printed, block));
    if (!function.empty())
        takeLine(printed);
    return result;
}

llvm::StringRef takeLine(llvm::StringRef& text) {
    const auto [line, rest] = text.split('\n');
    text = rest;
    return line;
}

} // namespace irloom

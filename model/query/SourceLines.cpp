#include "model/query/SourceLines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SHA1.h>
#include <llvm/Support/SHA256.h>

namespace irloom {

namespace {

/// Debug info that is invalid is kept, so no node is taken to be of the kind that it should be, or to lead anywhere.
constexpr int deepestInlining = 1000;

template <class Node>
const Node* asNode(const llvm::Metadata* node) {
    return llvm::dyn_cast_or_null<Node>(node);
}

const llvm::DISubprogram* subprogramOf(const llvm::Function& function) {
    return asNode<llvm::DISubprogram>(function.getMetadata(llvm::LLVMContext::MD_dbg));
}

llvm::StringRef fileNameOf(const llvm::DIScope* scope) {
    const auto* file = scope ? asNode<llvm::DIFile>(scope->getRawFile()) : nullptr;
    return file ? llvm::sys::path::remove_leading_dotslash(file->getFilename()) : "";
}

bool isIn(llvm::StringRef file, const llvm::DIScope* scope, const llvm::Function& function) {
    const llvm::DISubprogram* subprogram = subprogramOf(function);
    if (file.empty() && subprogram)
        file = fileNameOf(asNode<llvm::DIScope>(subprogram->getRawUnit()));
    return !file.empty() && fileNameOf(scope) == file;
}

unsigned lineOf(const llvm::Instruction& instruction, llvm::StringRef file) {
    const auto* place = asNode<llvm::DILocation>(instruction.getDebugLoc().getAsMDNode());
    for (int depth = 0; place && depth < deepestInlining; ++depth) {
        if (isIn(file, asNode<llvm::DIScope>(place->getRawScope()), *instruction.getFunction()))
            return place->getLine();
        place = asNode<llvm::DILocation>(place->getRawInlinedAt());
    }
    return 0;
}

std::vector<ValueId> instructionsFromLine(const Snapshot& snapshot, const llvm::Function& function, unsigned line,
                                          llvm::StringRef file) {
    std::vector<ValueId> found;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (lineOf(instruction, file) == line)
            found.emplace_back(snapshot.idOf(&instruction));
    }
    return found;
}

std::string checksumOf(llvm::StringRef text, llvm::DIFile::ChecksumKind kind) {
    const llvm::ArrayRef<std::uint8_t> bytes = llvm::arrayRefFromStringRef(text);
    if (kind == llvm::DIFile::CSK_MD5)
        return llvm::toHex(llvm::MD5::hash(bytes));
    return kind == llvm::DIFile::CSK_SHA1 ? llvm::toHex(llvm::SHA1::hash(bytes))
                                          : llvm::toHex(llvm::SHA256::hash(bytes));
}

} // namespace

std::optional<SourceFile> sourceFileOf(const llvm::Function& function) {
    const llvm::DISubprogram* subprogram = subprogramOf(function);
    if (fileNameOf(subprogram).empty())
        return std::nullopt;
    const llvm::DIFile& file = *subprogram->getFile();
    SourceFile source{file.getDirectory().str(), fileNameOf(subprogram).str(), [](llvm::StringRef) { return true; }};
    if (const auto checksum = file.getChecksum())
        source.isCompiledFrom = [kind = checksum->Kind, sum = checksum->Value.upper()](llvm::StringRef text) {
            return checksumOf(text, kind) == sum;
        };
    if (const std::optional<llvm::StringRef> text = file.getSource(); text && !text->empty())
        source.text = text->str();
    return source;
}

unsigned sourceLineOf(const llvm::Value& value, llvm::StringRef file) {
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value))
        return lineOf(*instruction, file);
    if (const auto* block = llvm::dyn_cast<llvm::BasicBlock>(&value)) {
        const auto placed = llvm::find_if(*block, [&](const llvm::Instruction& each) { return lineOf(each, file); });
        return placed == block->end() ? 0 : lineOf(*placed, file);
    }
    const auto* function = llvm::dyn_cast<llvm::Function>(&value);
    const llvm::DISubprogram* scope = function ? subprogramOf(*function) : nullptr;
    return scope && isIn(file, scope, *function) ? scope->getLine() : 0;
}

std::vector<ValueId> valuesFromLine(const Snapshot& snapshot, unsigned line, FunctionId preferred,
                                    llvm::StringRef file) {
    std::vector<ValueId> found;
    if (const llvm::Function* function = snapshot.find(preferred))
        found = instructionsFromLine(snapshot, *function, line, file);
    for (const llvm::Function& function : snapshot.module()) {
        if (found.empty())
            found = instructionsFromLine(snapshot, function, line, file);
        if (found.empty() && sourceLineOf(function, file) == line)
            found.emplace_back(snapshot.idOf(&function));
    }
    return found;
}

} // namespace irloom

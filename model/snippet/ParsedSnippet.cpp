#include "model/snippet/ParsedSnippet.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/snippet/SnippetError.h"
#include "model/snippet/Wrapping.h"
#include "model/text/Outline.h"

#include <llvm/AsmParser/AsmParserContext.h>
#include <llvm/AsmParser/LLParser.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom {

namespace {

/// LLVM's parser takes existing types only through `parseTypeAtBeginning`, and `Run` then goes on from the next token.
/// That is not documented, so a test pins it.
constexpr llvm::StringLiteral preamble = "i8 i8 ";

struct Attempt {
    std::unique_ptr<llvm::Module> module;
    llvm::SlotMapping slots;
    llvm::AsmParserContext ranges;
    llvm::SMDiagnostic error;
    bool failed = false;

    Attempt(const Snapshot& snapshot, const Wrapping& wrapping)
        : module(std::make_unique<llvm::Module>("", snapshot.context())) {
        module->setDataLayout(snapshot.module().getDataLayout());
        llvm::SlotMapping known;
        for (llvm::StructType* type : wrapping.knownStructs)
            known.NamedTypes[type->getName()] = type;
        const std::string text = preamble.str() + wrapping.text;
        llvm::SourceMgr sources;
        sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), llvm::SMLoc());
        sources.setDiagHandler([](const llvm::SMDiagnostic&, void*) {});
        llvm::LLParser parser(text, sources, error, module.get(), nullptr, snapshot.context(), &slots, &ranges);
        llvm::Type* ignored = nullptr;
        unsigned length = 0;
        failed = parser.parseTypeAtBeginning(ignored, length, &known) || parser.Run(/*UpgradeDebugInfo=*/false);
    }

    /// The host's value that the error is about, if it is one of a type.
    std::string mistypedName() const {
        const llvm::StringRef message = error.getMessage();
        return message.starts_with("'%") && message.contains("' defined with type")
                   ? message.drop_front(2).split("' defined").first.str()
                   : "";
    }
};

/// Gives each part the holes and the comments of the snippet's lines that it stands on.
class LineReader {
public:
    LineReader(const Snippet& snippet, const Wrapping& wrapping, const llvm::AsmParserContext& ranges,
               ParsedSnippet& parsed)
        : m_wrapping(wrapping), m_ranges(ranges), m_parsed(parsed) {
        for (const CommentToken& comment : outline(snippet.text).comments) {
            if (!comment.token.text.starts_with("; preds = ") && !comment.token.text.starts_with("; Function Attrs:") &&
                !comment.token.text.contains("irloom:"))
                (comment.followsCode ? m_beside : m_alone)[comment.token.line] = comment.token.text.rtrim().str();
        }
    }

    void read(llvm::Function& function) {
        if (const auto range = m_ranges.getFunctionLocation(&function); range && &function != m_parsed.wrapper)
            take(function, lineOf(range->Start), lineOf(range->Start));
        for (llvm::BasicBlock& block : function) {
            if (const auto range = m_ranges.getBlockLocation(&block);
                range && block.hasName() && !(&function == m_parsed.wrapper && block.isEntryBlock()))
                take(block, lineOf(range->Start), lineOf(range->Start));
            for (llvm::Instruction& instruction : block)
                read(instruction);
        }
    }

private:
    unsigned lineOf(llvm::FileLoc place) const { return (place.Line % m_wrapping.lineCount) + 1; }

    void read(llvm::Instruction& instruction) {
        const auto range = m_ranges.getInstructionLocation(&instruction);
        if (!range || isOpenEnd(instruction))
            return;
        const auto hole = m_wrapping.holeLines.lower_bound(lineOf(range->Start));
        if (hole != m_wrapping.holeLines.end() && *hole <= lineOf(range->End))
            instruction.setMetadata(holeMark, markNode(instruction.getContext()));
        take(instruction, lineOf(range->Start), lineOf(range->End));
    }

    void take(const llvm::Value& owner, unsigned first, unsigned last) {
        Comments& comments = m_parsed.comments[&owner];
        while (auto above = m_alone.extract(--first))
            comments.above.insert(comments.above.begin(), above.mapped());
        if (auto beside = m_beside.extract(last))
            comments.beside = beside.mapped();
    }

    const Wrapping& m_wrapping;
    const llvm::AsmParserContext& m_ranges;
    ParsedSnippet& m_parsed;
    std::map<unsigned, std::string> m_alone;
    std::map<unsigned, std::string> m_beside;
};

/// Tells the snippet's own blocks from those that the wrapping added.
void sortBlocks(ParsedSnippet& parsed, const Wrapping& wrapping) {
    for (llvm::BasicBlock& block : *parsed.wrapper) {
        if (llvm::is_contained(wrapping.outsideLabels, block.getName()))
            parsed.outsideBlocks.push_back(&block);
        else if (block.hasName() || !isOpenEnd(block.front()))
            parsed.ownBlocks.push_back(&block);
    }
    if (llvm::BasicBlock& bare = *parsed.ownBlocks.front(); isOpen(bare))
        bare.back().eraseFromParent();
}

} // namespace

llvm::Expected<ParsedSnippet> parseSnippet(const Snapshot& snapshot, FunctionId host, const Snippet& snippet) {
    // In pasted code, a name that the host has for another type is a hole. Each parse reveals one more of those.
    for (llvm::StringSet<> unbound;;) {
        auto wrapping =
            wrap(snapshot, snapshot.find(host), snippet, [&](llvm::StringRef name) { return !unbound.contains(name); });
        IRLOOM_TRY(wrapping);
        Attempt attempt(snapshot, *wrapping);
        if (attempt.failed && snippet.source == CodeSource::Pasted && !attempt.mistypedName().empty() &&
            unbound.insert(attempt.mistypedName()).second)
            continue;
        if (attempt.failed)
            return explainInSnippet(attempt.error, preamble.str() + wrapping->text, *wrapping, snapshot.find(host));

        ParsedSnippet parsed;
        parsed.module = std::move(attempt.module);
        parsed.standIns = wrapping->standIns;
        parsed.wrapper = parsed.module->getFunction(wrappingPrefix);
        for (const auto& entry : attempt.slots.NamedTypes) {
            if (auto* type = llvm::dyn_cast_or_null<llvm::StructType>(entry.second); type && type->hasName())
                parsed.structs.push_back(type);
        }
        // Their numbers mean nothing in the document.
        for (const auto& [number, type] : attempt.slots.Types) {
            if (auto* record = llvm::dyn_cast_or_null<llvm::StructType>(type);
                record && !record->isLiteral() && !record->hasName()) {
                record->setName("unnamed");
                parsed.structs.push_back(record);
            }
        }
        LineReader lines(snippet, *wrapping, attempt.ranges, parsed);
        for (llvm::Function& function : *parsed.module)
            lines.read(function);
        llvm::StripDebugInfo(*parsed.module);
        if (parsed.wrapper)
            sortBlocks(parsed, *wrapping);
        return parsed;
    }
}

std::string ownName(const llvm::Value& value) {
    return value.getName().starts_with(wrappingPrefix) ? "" : value.getName().str();
}

std::string spelledInSource(const llvm::Value& value) {
    const char sigil = llvm::isa<llvm::GlobalValue>(value) ? '@' : '%';
    llvm::StringRef name = value.getName();
    return name.consume_front(wrappingPrefix) ? sigil + name.str() : spell(sigil, name);
}

} // namespace irloom

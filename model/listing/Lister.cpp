#include "model/listing/Lister.h"

#include "model/core/Marks.h"
#include "model/listing/Demangle.h"
#include "model/listing/Folding.h"
#include "model/listing/InstructionMarkup.h"
#include "model/text/PrintedFunction.h"
#include "model/text/Spelling.h"
#include "model/text/splice/LastPrinting.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

void appendComment(Row& row, const QString& comment) {
    if (!row.text.isEmpty())
        row.text += "  ";
    row.spans.push_back({{static_cast<int>(row.text.size()), static_cast<int>(comment.size())}, TokenKind::Comment});
    row.text += comment;
}

QString shown(const std::string& comment) {
    return QString::fromStdString(comment).simplified();
}

class Lister {
public:
    Lister(const Snapshot& snapshot, const llvm::Function& function, Detail detail)
        : m_snapshot(snapshot), m_function(function), m_names(function), m_detail(detail) {
        for (const auto [index, block] : llvm::enumerate(function))
            m_indices[&block] = static_cast<int>(index);
    }

    using LinesOf = llvm::function_ref<std::vector<LineListing>(const PrintedBlock&)>;

    FunctionListing list(llvm::StringRef spelling, LinesOf linesOf) const {
        const PrintedFunction printed = cutFunction(spelling, m_function);
        const FunctionId id = m_snapshot.idOf(&m_function);
        FunctionListing listing{id, QString::fromStdString(nameOf(m_function)), listSignature(printed.header),
                                allComments(id)};
        listing.blocks.reserve(printed.blocks.size());
        for (const PrintedBlock& block : printed.blocks)
            listing.blocks.push_back(listBlock(*block.block, linesOf(block)));
        return listing;
    }

    std::vector<LineListing> listLines(const PrintedBlock& printed) const {
        std::vector<LineListing> lines;
        for (const PrintedInstruction& instruction : printed.instructions) {
            if (!isOpenEnd(*instruction.instruction))
                lines.push_back(listLine(instruction));
        }
        return lines;
    }

private:
    Row listSignature(llvm::StringRef header) const {
        header.consume_back(" {");
        std::vector<MarkedToken> tokens = markUp(header);
        const auto name =
            llvm::find_if(tokens, [](const MarkedToken& each) { return each.token.kind == Lexeme::Global; });
        name->value = m_snapshot.idOf(&m_function);
        name->defines = true;
        const llvm::Argument* argument = m_function.arg_begin();
        for (auto each = name; each + 1 < tokens.end() && argument != m_function.arg_end(); ++each) {
            if (each->token.is(m_names(*argument)) && (each[1].token.is(",") || each[1].token.is(")")))
                *each = {each->token, TokenKind::Local, m_snapshot.idOf(argument++), true};
        }
        return rowsOf(std::move(tokens), true).front();
    }

    std::vector<Row> rowsOf(std::vector<MarkedToken> tokens, bool hasAttributes) const {
        if (m_detail == Detail::Folded) {
            foldAttachments(tokens);
            foldMangling(tokens);
            if (hasAttributes)
                foldAttributes(tokens);
        }
        return toRows(tokens);
    }

    BlockListing listBlock(const llvm::BasicBlock& block, std::vector<LineListing> lines) const {
        const BlockId id = m_snapshot.idOf(&block);
        BlockListing listing{id, QString::fromStdString(m_names(block).substr(1)), allComments(id), std::move(lines)};
        if (m_detail == Detail::Folded)
            listing.name = foldedLabel(listing.name);
        if (isOpen(block))
            listing.openEnd = m_snapshot.idOf(&block.back());
        for (unsigned index = 0; index < block.back().getNumSuccessors(); ++index)
            listing.ports.push_back(portOf(block.back(), index, m_indices.lookup(block.back().getSuccessor(index))));
        if (const auto place = m_snapshot.annotations().places.find(id); place != m_snapshot.annotations().places.end())
            listing.place = place->second;
        return listing;
    }

    LineListing listLine(const PrintedInstruction& printed) const {
        const llvm::Instruction& instruction = *printed.instruction;
        LineListing line{.id = m_snapshot.idOf(&instruction),
                         .isPhi = llvm::isa<llvm::PHINode>(instruction),
                         .isTerminator = instruction.isTerminator(),
                         .hasResult = !instruction.getType()->isVoidTy()};
        for (const llvm::StringRef record : printed.records) {
            if (m_detail == Detail::Full)
                llvm::append_range(line.rows, toRows(markUp(record)));
        }
        const Comments& comments = m_snapshot.annotations().commentsOn(line.id);
        for (const std::string& comment : comments.above)
            appendComment(line.rows.emplace_back(), shown(comment));
        if (const QString callee = unfoldedCallee(instruction); !callee.isEmpty())
            appendComment(line.rows.emplace_back(), "; " + callee);
        line.firstCodeRow = static_cast<int>(line.rows.size());
        llvm::append_range(line.rows, rowsOf(markUpInstruction(m_snapshot, m_names, instruction, printed.text),
                                             llvm::isa<llvm::CallBase>(instruction)));
        if (!comments.beside.empty())
            appendComment(line.rows.back(), shown(comments.beside));
        return line;
    }

    /// The source name of a callee whose line shows it mangled.
    QString unfoldedCallee(const llvm::Instruction& instruction) const {
        const auto* call = m_detail == Detail::Full ? llvm::dyn_cast<llvm::CallBase>(&instruction) : nullptr;
        const auto* callee = call ? llvm::dyn_cast<llvm::GlobalValue>(call->getCalledOperand()) : nullptr;
        return callee ? demangledName(*callee) : QString();
    }

    QStringList allComments(ValueId owner) const {
        QStringList lines;
        for (const std::string& comment : m_snapshot.annotations().commentsOn(owner).all())
            lines << shown(comment);
        return lines;
    }

    const Snapshot& m_snapshot;
    const llvm::Function& m_function;
    LocalNames m_names;
    Detail m_detail;
    llvm::DenseMap<const llvm::BasicBlock*, int> m_indices;
};

/// Nothing if a global may be named inside an operand, where its id is not looked for.
std::optional<ListingCache::Source> sourceOf(const Snapshot& snapshot, const PrintedBlock& block) {
    const PrintedInstruction& first = block.instructions.front();
    ListingCache::Source source{
        {(first.records.empty() ? first.text : first.records.front()).begin(), block.instructions.back().text.end()}};
    source.ids.reserve(4 * block.instructions.size());
    for (const llvm::Instruction& instruction : *block.block) {
        const ValueId id = source.ids.emplace_back(snapshot.idOf(&instruction));
        if (const Comments& comments = snapshot.annotations().commentsOn(id); !comments.empty())
            source.comments.emplace_back(id, comments);
        for (const llvm::Value* operand : instruction.operand_values()) {
            if (llvm::isa<llvm::Instruction, llvm::Argument, llvm::BasicBlock, llvm::GlobalValue>(operand))
                source.ids.push_back(snapshot.idOf(operand));
            else if (!llvm::isa<llvm::ConstantData>(operand))
                return std::nullopt;
        }
        if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
            for (const llvm::BasicBlock* incoming : phi->blocks())
                source.ids.push_back(snapshot.idOf(incoming));
        }
    }
    return source;
}

} // namespace

PortListing portOf(const llvm::Instruction& terminator, unsigned successor, int target) {
    if (llvm::isa<llvm::BranchInst>(terminator) && terminator.getNumSuccessors() == 2)
        return successor == 0 ? PortListing{target, PortKind::True, "T"} : PortListing{target, PortKind::False, "F"};
    if (const auto* dispatch = llvm::dyn_cast<llvm::SwitchInst>(&terminator)) {
        if (successor == 0)
            return {target, PortKind::Default, "default"};
        return {target, PortKind::Case,
                QString::fromStdString(nameOf(*(dispatch->case_begin() + (successor - 1))->getCaseValue()))};
    }
    const auto* dispatch = llvm::dyn_cast<llvm::CatchSwitchInst>(&terminator);
    const bool unwinds = llvm::isa<llvm::CleanupReturnInst>(terminator) ||
                         (llvm::isa<llvm::InvokeInst>(terminator) && successor == 1) ||
                         (dispatch && dispatch->hasUnwindDest() && successor == 0);
    return unwinds ? PortListing{target, PortKind::Unwind, "unwind"} : PortListing{target};
}

FunctionListing listFunction(const Snapshot& snapshot, FunctionId function, Detail detail) {
    const llvm::Function* found = snapshot.find(function);
    if (!found)
        return {};
    const Lister lister(snapshot, *found, detail);
    return lister.list(spellGlobal(snapshot, *found),
                       [&](const PrintedBlock& block) { return lister.listLines(block); });
}

const FunctionListing& ListingCache::list(const Snapshot& snapshot, FunctionId function, Detail detail) {
    const std::vector<std::optional<Source>> former = std::exchange(m_sources, {});
    llvm::DenseMap<std::uint32_t, std::size_t> formerIndices(former.size());
    if (std::exchange(m_detail, detail) == detail) {
        for (const auto [index, block] : llvm::enumerate(m_listing.blocks))
            formerIndices[block.id.number()] = index;
    }
    const llvm::Function* found = snapshot.find(function);
    if (!found)
        return m_listing = {};
    const Lister lister(snapshot, *found, detail);
    m_sources.reserve(former.size());
    const PrintedItem* kept = keptPrinting(snapshot, function);
    return m_listing =
               lister.list(kept ? kept->spelling : spellGlobal(snapshot, *found), [&](const PrintedBlock& block) {
                   const std::optional<Source>& source = m_sources.emplace_back(sourceOf(snapshot, block));
                   const auto known = formerIndices.find(snapshot.idOf(block.block).number());
                   if (source && known != formerIndices.end() && source == former[known->second])
                       return std::move(m_listing.blocks[known->second].lines);
                   return lister.listLines(block);
               });
}

} // namespace irloom

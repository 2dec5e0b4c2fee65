#include "model/text/splice/PrintedItem.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Numbering.h"
#include "model/core/Refusal.h"
#include "model/text/PrintedFunction.h"
#include "model/text/Scanner.h"
#include "model/text/Spelling.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace irloom {
namespace {

using Kind = TextPart::Kind;

llvm::hash_code shapeOf(const llvm::Instruction& instruction) {
    const void* other = instruction.getNumOperands() > 0 ? instruction.getOperand(0)->getType() : nullptr;
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        other = call->getFunctionType();
    else if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        other = slot->getAllocatedType();
    // As the parser upgrades an old-style call, it drops its marks, and a lifetime marker that is not on a slot.
    const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (intrinsic)
        other = intrinsic->getCalledFunction();
    const bool isMarkedIntrinsic = intrinsic && hasHoles(instruction);
    const bool marksSlot = instruction.isLifetimeStartOrEnd() && llvm::isa<llvm::AllocaInst>(instruction.getOperand(0));
    return llvm::hash_combine(instruction.getOpcode(), instruction.getType(), other, isMarkedIntrinsic, marksSlot);
}

/// `#dbg_value(a, b, c, !7)` as `call void @llvm.dbg.value(metadata a, metadata b, metadata c), !dbg !7`.
std::string asIntrinsicCall(llvm::StringRef record) {
    const std::vector<Token> tokens = scan(record);
    std::vector<std::string> arguments;
    const char* start = tokens[1].text.end();
    int depth = 0;
    for (const Token& token : llvm::drop_begin(tokens)) {
        depth += token.nesting();
        if (depth == 0 || (depth == 1 && token.is(",")))
            arguments.push_back(llvm::StringRef(start, token.text.begin() - start).trim().str());
        start = depth == 0 || (depth == 1 && token.is(",")) ? token.text.end() : start;
    }
    return sentence("call void @llvm.dbg.{0}(metadata {1}), !dbg {2}", tokens[0].text.split('_').second,
                    llvm::join(llvm::ArrayRef(arguments).drop_back(), ", metadata "), arguments.back());
}

class FunctionPrinter {
public:
    FunctionPrinter(const Snapshot& snapshot, const llvm::Function& function)
        : m_snapshot(snapshot), m_function(function), m_names(function) {}

    PrintedItem take() {
        m_printed.spelling = spellGlobal(m_snapshot, m_function);
        llvm::StringRef rest = m_printed.spelling;
        const PrintedFunction printed = cutFunction(rest, m_function);
        std::size_t count = 2;
        for (const PrintedBlock& block : printed.blocks) {
            count += 1 + block.instructions.size();
            for (const PrintedInstruction& instruction : block.instructions)
                count += instruction.records.size();
        }
        m_printed.statements.reserve(count);
        m_printed.numbers.reserve(count);
        PrintedStatement& head = add(Kind::Head, m_function, printed.header);
        head.identity = 1;
        head.remark = printed.attributes;
        head.shape = llvm::hash_combine(m_function.getFunctionType(), m_function.empty());
        for (const llvm::Argument& argument : m_function.args()) {
            if (!noteName(argument) && !argument.hasName())
                head.statedParameters.push_back(m_names(argument));
        }
        for (const PrintedBlock& block : printed.blocks)
            addBlock(block);
        if (!m_function.empty())
            m_printed.statements.push_back({.kind = Kind::ClosingBrace, .identity = 3, .code = "}"});
        return std::move(m_printed);
    }

private:
    /// A record is known by its address, which is even.
    PrintedStatement& add(Kind kind, const llvm::Value& value, llvm::StringRef code) {
        const ValueId id = m_snapshot.idOf(&value);
        return m_printed.statements.emplace_back(PrintedStatement{.kind = kind,
                                                                  .id = id,
                                                                  .identity = (std::uintptr_t{id.number()} * 2) + 3,
                                                                  .code = code.str(),
                                                                  .comments = m_snapshot.annotations().commentsOn(id)});
    }

    /// Returns whether the name is implied.
    bool noteName(const llvm::Value& local) {
        if (local.hasName())
            m_printed.namedLocals.push_back(m_snapshot.idOf(&local));
        if (local.hasName() || local.getType()->isVoidTy())
            return false;
        const unsigned number = m_printed.numbers[m_snapshot.idOf(&local).number()] = m_names.numberOf(local);
        return number == std::exchange(m_nextNumber, number + 1);
    }

    void addBlock(const PrintedBlock& block) {
        PrintedStatement& label = add(Kind::Label, *block.block,
                                      block.label.empty() ? m_names(*block.block).substr(1) + ":" : block.label.str());
        label.hasImpliedName = noteName(*block.block);
        label.remark = block.predecessors;
        for (const PrintedInstruction& each : block.instructions) {
            for (const auto& [record, code] : llvm::zip(each.instruction->getDbgRecordRange(), each.records)) {
                m_printed.statements.push_back({.kind = Kind::Record,
                                                .identity = std::bit_cast<std::uintptr_t>(&record),
                                                .code = m_snapshot.text().habits().callsDebugIntrinsics
                                                            ? asIntrinsicCall(code)
                                                            : code.trim().str()});
            }
            PrintedStatement& statement = add(Kind::Instruction, *each.instruction, each.text.ltrim());
            statement.shape = shapeOf(*each.instruction);
            statement.hasImpliedName = noteName(*each.instruction);
        }
    }

    const Snapshot& m_snapshot;
    const llvm::Function& m_function;
    LocalNames m_names;
    unsigned m_nextNumber = 0;
    PrintedItem m_printed;
};

std::string inQuotes(llvm::StringRef text) {
    std::string escaped;
    llvm::raw_string_ostream out(escaped);
    llvm::printEscapedString(text, out);
    return '"' + escaped + '"';
}

std::string definitionOfType(const Snapshot& snapshot, llvm::StringRef key, llvm::Type& type, bool isAlias) {
    auto* record = llvm::dyn_cast<llvm::StructType>(&type);
    if (isAlias || llvm::isDigit(key[1]))
        return key.str() + " = " + spellType(snapshot, type, isAlias);
    return record->hasName() ? nameOf(type) + " = " + spellType(snapshot, type, false) : "";
}

std::optional<std::string> definitionOf(const Snapshot& snapshot, llvm::StringRef key, llvm::Type* type) {
    const llvm::Module& module = snapshot.module();
    unsigned number = 0;
    if (key == "target triple")
        return module.getTargetTriple().empty() ? "" : "target triple = " + inQuotes(module.getTargetTriple().str());
    if (key == "target datalayout")
        return snapshot.annotations().statesLayout ? "target datalayout = " + inQuotes(module.getDataLayoutStr()) : "";
    if (type) {
        const auto* record = llvm::dyn_cast<llvm::StructType>(type);
        return definitionOfType(snapshot, key, *type, !record || record->isLiteral());
    }
    if (key.starts_with("$")) {
        const auto found = module.getComdatSymbolTable().find(bareName(key.drop_front()));
        std::string text;
        if (found != module.getComdatSymbolTable().end())
            llvm::raw_string_ostream(text) << found->second;
        return llvm::StringRef(text).trim().str();
    }
    if (key.consume_front("attributes #") && !key.getAsInteger(10, number))
        return sentence("attributes #{0} = {{ {1} }", number,
                        snapshot.numbering().attributeGroup(number).getAsString(true));
    if (!key.consume_front("!"))
        return std::nullopt;
    if (key.getAsInteger(10, number)) {
        const llvm::NamedMDNode* list = module.getNamedMetadata(unescape(key));
        return list ? sentence("!{0} = {1}", key, spellNamedNode(snapshot, *list)) : "";
    }
    const llvm::MDNode* node = snapshot.numbering().node(number);
    return node ? std::optional(sentence("!{0} = {1}", number, spellNode(snapshot, *node))) : std::nullopt;
}

} // namespace

PrintedItem printItem(const Snapshot& snapshot, const llvm::GlobalValue& global) {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&global))
        return FunctionPrinter(snapshot, *function).take();
    const ValueId id = snapshot.idOf(&global);
    return {{{.id = id,
              .identity = 1,
              .code = llvm::StringRef(spellGlobal(snapshot, global)).trim().str(),
              .shape = llvm::hash_combine(global.getValueID(), global.getValueType(), global.isDeclaration()),
              .comments = snapshot.annotations().commentsOn(id)}}};
}

std::optional<PrintedItem> printItem(const Snapshot& snapshot, llvm::StringRef key, llvm::Type* type) {
    std::optional<std::string> code = definitionOf(snapshot, key, type);
    if (!code)
        return std::nullopt;
    return code->empty() ? PrintedItem() : PrintedItem{{{.identity = 1, .code = std::move(*code)}}};
}

} // namespace irloom

#include "model/snippet/CodeText.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/PrintedFunction.h"
#include "model/text/Scanner.h"
#include "model/text/Spelling.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

/// Cuts off the attachments, and puts `attributes` in the place of an attribute group.
std::string withoutNumbers(llvm::StringRef code, llvm::AttributeSet attributes) {
    const std::vector<Token> tokens = scan(code);
    int depth = 0;
    std::string text = code.str();
    const auto offsetOf = [&](const Token& token) {
        return static_cast<std::size_t>(token.text.begin() - code.begin());
    };
    const auto attachment = llvm::find_if(tokens, [&](const Token& token) {
        depth += token.nesting();
        return depth == 0 && token.kind == Lexeme::Metadata;
    });
    if (attachment != tokens.end())
        text = code.take_front(offsetOf(*attachment)).rtrim(", ").str() + (code.ends_with("{") ? " {" : "");
    if (const auto group = std::ranges::find(tokens.begin(), attachment, Lexeme::Hash, &Token::kind);
        group != attachment)
        text.replace(offsetOf(*group), group->text.size(), attributes.getAsString());
    return text;
}

std::string codeOf(const PrintedInstruction& line) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(line.instruction);
    return withoutNumbers(line.text, call ? call->getAttributes().getFnAttrs() : llvm::AttributeSet());
}

class ClipboardWriter {
public:
    ClipboardWriter(const Snapshot& snapshot, llvm::ArrayRef<ValueId> values) : m_snapshot(snapshot) {
        for (const ValueId id : values) {
            m_chosen.insert(snapshot.find(id));
            m_hosts.insert(snapshot.find(snapshot.functionOf(id)));
        }
    }

    std::string write() {
        for (const llvm::Function& function : m_snapshot.module()) {
            if (m_hosts.contains(&function) && !function.empty())
                writeFunction(function);
        }
        const std::string code = m_lines + m_blocks;
        const std::string globals = globalsUsedBy(code);
        const std::string items = structsUsedBy(globals + code) + globals;
        return items.empty() ? code : items + "\n" + code;
    }

private:
    void writeFunction(const llvm::Function& function) {
        const std::string text = spellGlobal(m_snapshot, function);
        llvm::StringRef rest = text;
        const PrintedFunction parts = cutFunction(rest, function);
        const LocalNames names(function);
        const bool isWhole = m_chosen.contains(&function);
        if (isWhole)
            m_blocks += commented(function, withoutNumbers(parts.header, function.getAttributes().getFnAttrs()), "");
        for (const PrintedBlock& block : parts.blocks) {
            const bool takesBlock = isWhole || m_chosen.contains(block.block);
            if (takesBlock)
                m_blocks += commented(*block.block, names(*block.block).substr(1) + ":", "");
            for (const PrintedInstruction& line : block.instructions) {
                if (takesBlock || m_chosen.contains(line.instruction))
                    (takesBlock ? m_blocks : m_lines) +=
                        commented(*line.instruction, codeOf(line) + marksOf(*line.instruction), "  ");
            }
        }
        if (isWhole)
            m_blocks += "}\n";
    }

    static std::string marksOf(const llvm::Instruction& instruction) {
        if (!isOpenEnd(instruction) && !hasHoles(instruction))
            return {};
        return (", !" + (isOpenEnd(instruction) ? openMark : holeMark) + " !{}").str();
    }

    std::string commented(const llvm::Value& owner, const std::string& code, const std::string& indent) const {
        const Comments& comments = m_snapshot.annotations().commentsOn(m_snapshot.idOf(&owner));
        std::string text;
        for (const std::string& line : comments.above)
            text += indent + line + "\n";
        return text + code + (comments.beside.empty() ? "" : " " + comments.beside) + "\n";
    }

    std::string globalsUsedBy(const std::string& code) const {
        llvm::SetVector<const llvm::GlobalValue*> globals;
        for (const Token& token : scan(code)) {
            if (const auto* global =
                    token.kind == Lexeme::Global ? m_snapshot.module().getNamedValue(bareName(token.text)) : nullptr)
                globals.insert(global);
        }
        std::string text;
        for (const llvm::GlobalValue* global : globals) {
            if (!(m_chosen.contains(global) && !global->isDeclaration() && llvm::isa<llvm::Function>(global)))
                text += declarationOf(*global) + "\n";
        }
        return text;
    }

    /// Plain data comes along, so that a string is still there in another document.
    std::string declarationOf(const llvm::GlobalValue& global) const {
        const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
        if (variable && variable->hasInitializer() && llvm::isa<llvm::ConstantData>(variable->getInitializer()) &&
            !variable->hasComdat())
            return withoutNumbers(llvm::StringRef(spellGlobal(m_snapshot, global)).trim(), variable->getAttributes());
        const auto* type = llvm::dyn_cast<llvm::FunctionType>(global.getValueType());
        if (!type)
            return sentence("{0} = external addrspace({1}) global {2}", nameOf(global), global.getAddressSpace(),
                            nameOf(*global.getValueType()));
        const std::string result = nameOf(*type->getReturnType());
        return sentence("declare {0} {1}{2}", result, nameOf(global), nameOf(*type).substr(result.size() + 1));
    }

    std::string structsUsedBy(const std::string& code) const {
        llvm::SetVector<llvm::Type*> types;
        for (const Token& token : scan(code)) {
            if (auto* type = token.kind == Lexeme::Local
                                 ? llvm::StructType::getTypeByName(m_snapshot.context(), bareName(token.text))
                                 : nullptr)
                types.insert(type);
        }
        return definitionsOf(types.getArrayRef());
    }

    const Snapshot& m_snapshot;
    llvm::SmallPtrSet<const llvm::Value*, 16> m_chosen;
    llvm::SmallPtrSet<const llvm::Function*, 2> m_hosts;
    /// Bare instructions come first, or they would join the block above them.
    std::string m_lines;
    std::string m_blocks;
};

} // namespace

std::string definitionsOf(llvm::ArrayRef<llvm::Type*> used) {
    llvm::SetVector<llvm::Type*> types(used.begin(), used.end());
    std::string text;
    llvm::raw_string_ostream out(text);
    for (std::size_t index = 0; index < types.size(); ++index) {
        types.insert_range(types[index]->subtypes());
        if (const auto* record = llvm::dyn_cast<llvm::StructType>(types[index]); record && record->hasName())
            out << *record << '\n';
    }
    return text;
}

std::string clipboardText(const Snapshot& snapshot, llvm::ArrayRef<ValueId> values) {
    return ClipboardWriter(snapshot, values).write();
}

std::string editableLine(const Snapshot& snapshot, InstructionId id) {
    const llvm::Instruction& instruction = *snapshot.find(id);
    const std::string text = spellGlobal(snapshot, *instruction.getFunction());
    llvm::StringRef rest = text;
    std::string code;
    for (const PrintedBlock& block : cutFunction(rest, *instruction.getFunction()).blocks) {
        if (const auto found = std::ranges::find(block.instructions, &instruction, &PrintedInstruction::instruction);
            found != block.instructions.end())
            code = codeOf(*found);
    }
    std::string line;
    for (const Token& token : scan(code))
        line += (line.empty() || token.text.begin()[-1] != ' ' ? "" : " ") +
                (token.is("poison") && hasHoles(instruction) ? "?" : token.text.str());
    const std::string& comment = snapshot.annotations().commentsOn(id).beside;
    return comment.empty() ? line : line + " " + comment;
}

} // namespace irloom

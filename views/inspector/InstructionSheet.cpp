#include "model/catalogue/Catalogue.h"
#include "model/catalogue/FlagTable.h"
#include "model/catalogue/Predicates.h"
#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/EntryEdits.h"
#include "model/edits/FormEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/query/Choices.h"
#include "views/inspector/Sheets.h"

namespace irloom {

namespace {

/// A switch may have thousands; the rest are on the canvas.
constexpr unsigned mostOperands = 40;

QStringList blockNames(const llvm::Function* function) {
    QStringList list;
    if (!function)
        return list;
    const LocalNames names(*function);
    for (const llvm::BasicBlock& block : *function)
        list << textOf(names(block));
    return list;
}

class InstructionSheet {
public:
    InstructionSheet(Sheet& sheet, const llvm::Instruction& instruction)
        : m_sheet(sheet), m_editor(sheet.editor()), m_instruction(instruction), m_info(infoOf(instruction)),
          m_recipe(recipeOf(instruction)), m_id(m_editor.snapshot().idOf(&instruction)), m_names(*m_recipe.host) {}

    void fill() {
        const bool hasResult = !m_instruction.getType()->isVoidTy();
        m_sheet.addHeading(textOf(m_info.name()), textOf(m_info.help));
        if (const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&m_instruction))
            addAddress(m_sheet, *address);
        if (hasResult)
            addName(m_sheet, m_instruction);
        if (const llvm::Type* type = principalType(m_recipe))
            m_sheet.addType(Sheet::tr("Type"), *type, [&editor = m_editor, id = m_id](llvm::Type* chosen) {
                return editor.apply(SetType{id, chosen});
            });
        addOpcode();
        if (llvm::isa<llvm::CmpInst>(m_instruction))
            addPredicate();
        addOperands();
        addSuccessors();
        addGrowth();
        addFlags();
        addFormRows(m_sheet, m_instruction);
        if (hasResult)
            addUsers(m_sheet, Sheet::tr("Used by"), m_instruction);
        if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&m_instruction))
            addLayout(m_sheet, *slot->getAllocatedType());
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&m_instruction))
            addCallRows(m_sheet, *call);
    }

private:
    void addGrowth() {
        if (m_info.opcode == Opcode::PHI)
            m_sheet.addButtons({{Sheet::tr("Add entry"), AddPhiEntry{m_id}}});
        else if (m_info.opcode == Opcode::LandingPad)
            m_sheet.addButtons(
                {{Sheet::tr("Add catch"), AddOperand{m_id}}, {Sheet::tr("Add filter"), AddFilter{m_id}}});
        else
            m_sheet.addButtons({{Sheet::tr("Add %1").arg(growthNoun()), AddOperand{m_id}}});
    }

    QString growthNoun() const {
        if (m_info.operands.least == m_info.operands.most)
            return Sheet::tr("target");
        return textOf(m_info.operandNames.back()).toLower();
    }

    std::function<Refusal()> setting(const Form& form) const { return m_sheet.applying(SetForm{m_id, form}); }

    void addOpcode() {
        std::vector<Sheet::Option> options{
            {textOf(m_info.name()), textOf(m_info.help), true, [] { return Refusal(); }}};
        for (const Opcode opcode : otherOpcodesFor(m_editor.snapshot(), m_id))
            options.push_back({textOf(infoOf(opcode).name()), textOf(infoOf(opcode).help), false,
                               m_sheet.applying(ChangeOpcode{m_id, opcode})});
        if (options.size() > 1)
            m_sheet.addChoice(Sheet::tr("Opcode"), options);
    }

    void addPredicate() {
        std::vector<Sheet::Option> options;
        for (const PredicateInfo& each : predicatesOf(m_info.opcode)) {
            Form form = m_recipe.form;
            form.predicate = each.predicate;
            options.push_back({textOf(llvm::CmpInst::getPredicateName(each.predicate)), textOf(each.help),
                               each.predicate == m_recipe.form.predicate, setting(form)});
        }
        m_sheet.addChoice(Sheet::tr("Predicate"), options);
    }

    void addFlags() {
        std::vector<Sheet::Option> options;
        for (const FlagInfo& each : allFlags()) {
            Form form = m_recipe.form;
            form.flags ^= each.flag;
            if (each.appliesTo(m_instruction))
                options.push_back(
                    {textOf(each.name), textOf(each.help), m_recipe.form.flags.testFlag(each.flag), setting(form)});
        }
        m_sheet.addToggles(Sheet::tr("Flags"), options);
    }

    void addOperands() {
        for (unsigned index = 0; index < std::min<std::size_t>(m_recipe.operands.size(), mostOperands); ++index) {
            const QString label = operandLabel(index);
            std::vector fields{operandField(label, {m_id, index})};
            if (m_info.opcode == Opcode::PHI)
                fields.push_back(blockField(Sheet::tr("%1 block").arg(label), index));
            else if (m_info.opcode == Opcode::Switch && index > 0)
                fields.push_back(blockField(Sheet::tr("%1 target").arg(label), index));
            m_sheet.addEntry(label, fields, RemoveOperand{{m_id, index}});
        }
        if (m_recipe.operands.size() > mostOperands)
            m_sheet.addNote(Sheet::tr("The other %1 are on the canvas.").arg(m_recipe.operands.size() - mostOperands));
    }

    void addSuccessors() {
        if (!m_instruction.isTerminator())
            return;
        const std::size_t count = m_info.opcode == Opcode::Switch ? 1 : m_recipe.blocks.size();
        for (unsigned index = 0; index < std::min<std::size_t>(count, mostOperands); ++index) {
            const Sheet::Field field = blockField(successorLabel(index), index);
            if (m_info.blocks.most == Count::any && count > 1)
                m_sheet.addEntry(field.name, {field}, DeleteEdge{edge(index)});
            else
                m_sheet.addText(field);
        }
    }

    EdgeId edge(unsigned index) const { return {m_editor.snapshot().idOf(m_instruction.getParent()), index}; }

    bool isFilter(unsigned index) const {
        return m_info.opcode == Opcode::LandingPad && m_recipe.typeOf(index)->isArrayTy();
    }

    QString operandLabel(unsigned index) const {
        if (m_info.opcode == Opcode::LandingPad)
            return (isFilter(index) ? Sheet::tr("Filter %1") : Sheet::tr("Catch %1")).arg(index + 1);
        return textOf(m_info.operandName(index));
    }

    QString successorLabel(unsigned index) const {
        if (m_info.opcode == Opcode::Switch)
            return Sheet::tr("Default");
        if (m_info.opcode == Opcode::Invoke)
            return index == 0 ? Sheet::tr("Returns to") : Sheet::tr("Unwinds to");
        if (m_recipe.blocks.size() == 1)
            return Sheet::tr("Target");
        if (m_info.opcode == Opcode::Br)
            return index == 0 ? Sheet::tr("If true") : Sheet::tr("If false");
        return Sheet::tr("Target %1").arg(index + 1);
    }

    Sheet::Field operandField(const QString& name, OperandSlot slot) const {
        const auto commit = [&editor = m_editor, slot](const QString& text) {
            auto operand = parseOperand(editor.snapshot(), slot, text);
            return operand ? editor.apply(SetOperand{slot, *operand}) : refusalOf(operand.takeError());
        };
        const auto suggestions = [&editor = m_editor, slot] {
            QStringList names;
            for (const Choice& choice : choicesFor(editor.snapshot(), slot))
                names << choice.name;
            return names;
        };
        const QString type = textOf(nameOf(*m_recipe.typeOf(slot.index)));
        const QString text = m_recipe.isHole(slot.index) ? QString() : textOf(m_names(*m_recipe.operands[slot.index]));
        // A filter's type holds its length, so that is shown to be changed with it.
        return {name, isFilter(slot.index) ? type + " " + text : text, commit, suggestions,
                Sheet::tr("%1 value or constant").arg(type)};
    }

    /// For a successor, or for the block of a phi entry.
    Sheet::Field blockField(const QString& name, unsigned index) const {
        const auto commit = [&editor = m_editor, host = m_recipe.host, entry = OperandSlot{m_id, index},
                             isPhi = m_info.opcode == Opcode::PHI, edge = edge(index)](const QString& text) -> Refusal {
            const auto* block =
                llvm::dyn_cast_or_null<llvm::BasicBlock>(findLocal(*host, text.trimmed().toStdString()));
            if (!block)
                return Sheet::tr("%1 has no block '%2'.").arg(textOf(nameOf(*host)), text);
            const BlockId id = editor.snapshot().idOf(block);
            return editor.apply(isPhi ? Edit(SetPhiBlock{entry, id}) : Edit(SetSuccessor{edge, id}));
        };
        const auto suggestions = [&editor = m_editor, host = m_editor.snapshot().idOf(m_recipe.host)] {
            return blockNames(editor.snapshot().find(host));
        };
        return {name, textOf(m_names(*m_recipe.blocks[index])), commit, suggestions, Sheet::tr("block")};
    }

    Sheet& m_sheet;
    Editor& m_editor;
    const llvm::Instruction& m_instruction;
    const OpcodeInfo& m_info;
    Recipe m_recipe;
    InstructionId m_id;
    LocalNames m_names;
};

} // namespace

void fillForInstruction(Sheet& sheet, const llvm::Instruction& instruction) {
    if (isOpenEnd(instruction))
        fillForBlock(sheet, *instruction.getParent());
    else
        InstructionSheet(sheet, instruction).fill();
}

} // namespace irloom

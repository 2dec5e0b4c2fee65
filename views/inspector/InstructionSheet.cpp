#include "model/catalogue/Catalogue.h"
#include "model/catalogue/FlagTable.h"
#include "model/catalogue/Predicates.h"
#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/edits/FormEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/query/Choices.h"
#include "views/inspector/Sheets.h"

#include <QLineEdit>

namespace irloom {

namespace {

/// A switch may have thousands; the rest are on the canvas.
constexpr unsigned mostOperands = 40;

QString textOf(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

class InstructionSheet {
public:
    InstructionSheet(Sheet& sheet, const llvm::Instruction& instruction)
        : m_sheet(sheet), m_editor(sheet.editor()), m_instruction(instruction), m_info(infoOf(instruction)),
          m_recipe(recipeOf(instruction)), m_id(m_editor.snapshot().idOf(&instruction)), m_names(*m_recipe.host) {}

    void fill() {
        const bool hasResult = !m_instruction.getType()->isVoidTy();
        m_sheet.addHeading(textOf(m_info.name()), textOf(m_info.help));
        if (hasResult)
            addName(m_sheet, m_instruction);
        if (const llvm::Type* type = principalType(m_recipe))
            m_sheet.addType(Sheet::tr("Type"), *type, [&editor = m_editor, id = m_id](llvm::Type* chosen) {
                return editor.apply(SetType{id, chosen});
            });
        if (llvm::isa<llvm::CmpInst>(m_instruction))
            addPredicate();
        for (unsigned index = 0; index < std::min<std::size_t>(m_recipe.operands.size(), mostOperands); ++index)
            addOperand({m_id, index});
        m_sheet.addButtons({{Sheet::tr("Add %1").arg(growthNoun()), AddOperand{m_id}}});
        addFlags();
        if (hasResult)
            addUsers(m_sheet, Sheet::tr("Used by"), m_instruction);
    }

private:
    QString growthNoun() const {
        if (m_info.operands.least == m_info.operands.most)
            return Sheet::tr("target");
        return textOf(m_info.operandNames.back()).toLower();
    }

    std::function<Refusal()> setting(const Form& form) const {
        return [&editor = m_editor, edit = SetForm{m_id, form}] { return editor.apply(edit); };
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

    void addOperand(OperandSlot slot) {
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
        const QString label = m_info.opcode == Opcode::PHI
                                  ? Sheet::tr("From %1").arg(textOf(m_names(*m_recipe.blocks[slot.index])))
                                  : textOf(m_info.operandName(slot.index));
        const QString text = m_recipe.isHole(slot.index) ? QString() : textOf(m_names(*m_recipe.operands[slot.index]));
        m_sheet.addText(label, text, commit, suggestions)
            ->setPlaceholderText(Sheet::tr("%1 value or constant").arg(textOf(nameOf(*m_recipe.typeOf(slot.index)))));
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

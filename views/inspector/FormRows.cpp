#include "model/catalogue/Form.h"
#include "model/edits/FormEdits.h"
#include "model/text/Fragments.h"
#include "views/inspector/Sheets.h"

namespace irloom {

namespace {

using llvm::AtomicOrdering;

template <class T>
struct Alternative {
    T value;
    std::string_view name;
    std::string_view help;
};

const std::vector<Alternative<AtomicOrdering>>& orderings() {
    static const std::vector<Alternative<AtomicOrdering>> all{
        {AtomicOrdering::NotAtomic, "not atomic", ""},
        {AtomicOrdering::Unordered, "unordered", "never torn"},
        {AtomicOrdering::Monotonic, "monotonic", "one order for this address"},
        {AtomicOrdering::Acquire, "acquire", "later accesses stay after it"},
        {AtomicOrdering::Release, "release", "earlier accesses stay before it"},
        {AtomicOrdering::AcquireRelease, "acq_rel", "both acquire and release"},
        {AtomicOrdering::SequentiallyConsistent, "seq_cst", "one order for all threads"}};
    return all;
}

std::vector<Alternative<llvm::AtomicRMWInst::BinOp>> operations() {
    using Update = llvm::AtomicRMWInst;
    std::vector<Alternative<Update::BinOp>> all;
    for (const Update::BinOp operation :
         llvm::enum_seq_inclusive(Update::FIRST_BINOP, Update::LAST_BINOP, llvm::force_iteration_on_noniterable_enum))
        all.push_back({operation, Update::getOperationName(operation), ""});
    return all;
}

std::vector<Alternative<llvm::CallInst::TailCallKind>> tailKinds() {
    return {{llvm::CallInst::TCK_None, "none", ""},
            {llvm::CallInst::TCK_Tail, "tail", "may reuse the caller's frame"},
            {llvm::CallInst::TCK_MustTail, "musttail", "must reuse the caller's frame"},
            {llvm::CallInst::TCK_NoTail, "notail", "must not become a tail call"}};
}

/// Rows that each set one member of an instruction's form.
class FormRows {
public:
    FormRows(Sheet& sheet, const llvm::Instruction& instruction)
        : m_sheet(sheet), m_edit{sheet.editor().snapshot().idOf(&instruction), formOf(instruction)} {}

    const Form& form() const { return m_edit.form; }

    template <class T>
    std::function<Edit(T)> setting(T Form::* member) const {
        return [edit = m_edit, member](T value) {
            SetForm changed = edit;
            changed.form.*member = std::move(value);
            return changed;
        };
    }

    /// Offers only what this instruction can take.
    template <class T>
    void addChoice(const QString& label, T Form::* member, const std::vector<Alternative<T>>& alternatives) {
        std::vector<Sheet::Option> options;
        for (const auto& [value, name, help] : alternatives) {
            const Edit edit = setting(member)(value);
            const bool isOn = value == form().*member;
            if (isOn || !m_sheet.editor().document().whyNot(edit))
                options.push_back({textOf(name), textOf(help), isOn, m_sheet.applying(edit)});
        }
        m_sheet.addChoice(label, options);
    }

    void addIndices(const QString& label) {
        QStringList words;
        for (const int index : form().indices)
            words << (index < 0 ? "poison" : QString::number(index));
        m_sheet.addText(
            {label, words.join(", "), [&sheet = m_sheet, set = setting(&Form::indices)](const QString& text) {
                 auto indices = parseIndices(text.toStdString());
                 return indices ? sheet.apply(set(*indices)) : refusalOf(indices.takeError());
             }});
    }

    void addScope() {
        llvm::LLVMContext& context = m_sheet.editor().snapshot().context();
        const auto commit = [&sheet = m_sheet, &context, set = setting(&Form::scope)](const QString& text) {
            return sheet.apply(set(context.getOrInsertSyncScopeID(text.trimmed().toStdString())));
        };
        m_sheet.addText({Sheet::tr("Scope"), textOf(context.getSyncScopeName(form().scope).value_or("")), commit,
                         [] { return QStringList{"singlethread"}; }, Sheet::tr("all threads")});
    }

private:
    Sheet& m_sheet;
    SetForm m_edit;
};

} // namespace

void addFormRows(Sheet& sheet, const llvm::Instruction& instruction) {
    FormRows rows(sheet, instruction);
    if (!rows.form().indices.empty())
        rows.addIndices(llvm::isa<llvm::ShuffleVectorInst>(instruction) ? Sheet::tr("Mask") : Sheet::tr("Indices"));
    if (llvm::isa<llvm::AtomicRMWInst>(instruction))
        rows.addChoice(Sheet::tr("Operation"), &Form::operation, operations());
    if (rows.form().alignment)
        addAlignment(sheet, rows.form().alignment, rows.setting(&Form::alignment));
    if (instruction.isAtomic() || llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
        rows.addChoice(Sheet::tr("Ordering"), &Form::ordering, orderings());
    if (llvm::isa<llvm::AtomicCmpXchgInst>(instruction))
        rows.addChoice(Sheet::tr("On failure"), &Form::failureOrdering, orderings());
    if (instruction.isAtomic())
        rows.addScope();
}

void addCallRows(Sheet& sheet, const llvm::CallBase& call) {
    FormRows rows(sheet, call);
    sheet.addSection(Sheet::tr("Details"));
    if (llvm::isa<llvm::CallInst>(call))
        rows.addChoice(Sheet::tr("Tail"), &Form::tail, tailKinds());
    addConvention(sheet, call.getCallingConv(), rows.setting(&Form::convention));
    const auto types =
        llvm::to_vector(llvm::map_range(call.args(), [](const llvm::Use& use) { return use->getType(); }));
    addAllAttributes(sheet, call.getAttributes(), call.getType(), types, rows.setting(&Form::attributes));
}

void addAlignment(Sheet& sheet, llvm::MaybeAlign alignment, const std::function<Edit(llvm::MaybeAlign)>& setting) {
    const auto commit = [&sheet, setting](const QString& text) {
        auto parsed = parseAlignment(text.toStdString());
        return parsed ? sheet.apply(setting(*parsed)) : refusalOf(parsed.takeError());
    };
    sheet.addText({Sheet::tr("Align"),
                   alignment ? QString::number(alignment->value()) : QString(),
                   commit,
                   {},
                   Sheet::tr("natural")});
}

} // namespace irloom

#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/warnings/Address.h"
#include "model/diagnostics/warnings/Format.h"
#include "model/diagnostics/warnings/Warnings.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/module/VariableEdits.h"

namespace irloom {

namespace {

constexpr unsigned mostUsesToFollow = 16;

StringUse stringUseOf(const llvm::Value& callee) {
    const auto* function = llvm::dyn_cast<llvm::Function>(&callee);
    if (!function || !function->isDeclaration())
        return {};
    // A checking variant has more arguments.
    const LibraryFunction* known =
        function->getName().ends_with("_chk") ? nullptr : findLibraryFunction(standardLibraryName(function->getName()));
    return known ? known->strings : StringUse();
}

bool onlyReads(const llvm::Use& use) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    if (!call)
        return false;
    const StringUse strings = stringUseOf(*call->getCalledOperand());
    return use.getOperandNo() >= strings.first &&
           (use.getOperandNo() < strings.end() || strings.format == FormatKind::Print);
}

/// The bytes from a pointer to the end of a global that never changes.
struct Text {
    const llvm::GlobalVariable* variable = nullptr;
    llvm::StringRef whole;
    llvm::StringRef bytes;
};

std::optional<Text> textAt(const llvm::Value& pointer, const llvm::DataLayout& layout) {
    const auto [object, offset] = addressOf(pointer, layout);
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(object);
    if (!variable || !offset || *offset < 0 || !variable->hasDefinitiveInitializer())
        return std::nullopt;
    const auto* array = llvm::dyn_cast<llvm::ConstantDataArray>(variable->getInitializer());
    if (!array || !array->isString() || std::cmp_greater_equal(*offset, array->getNumElements()))
        return std::nullopt;
    if (!variable->isConstant() &&
        (variable->hasNUsesOrMore(mostUsesToFollow) || !llvm::all_of(variable->uses(), onlyReads)))
        return std::nullopt;
    return Text{variable, array->getAsString(), array->getAsString().drop_front(*offset)};
}

class LibraryCall {
public:
    LibraryCall(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee, StringUse strings)
        : m_inspection(inspection), m_call(call), m_callee(callee), m_strings(strings) {}

    void check() {
        for (unsigned argument = m_strings.first; argument < m_strings.end(); ++argument)
            checkTerminated(argument);
        if (m_strings.format == FormatKind::None)
            return;
        if (const auto format = textOf(m_strings.end() - 1)) {
            m_format = *format;
            checkFormat();
        }
    }

private:
    std::optional<Text> textOf(unsigned argument) const {
        return textAt(*m_call.getArgOperand(argument), m_call.getDataLayout());
    }

    Edit holding(const Text& text, llvm::StringRef bytes) const {
        llvm::Constant* array = llvm::ConstantDataArray::getString(m_call.getContext(), bytes, false);
        return SetContents{m_inspection.id(*text.variable), array->getType(), array};
    }

    void checkTerminated(unsigned argument) {
        const auto text = textOf(argument);
        if (!text || text->bytes.contains('\0'))
            return;
        const std::string name = nameOf(*text->variable);
        Diagnostic& problem = m_inspection.warning(
            Code::UnterminatedString, m_call,
            sentence("{0} reads up to a zero byte, and {1} has none, so it runs on into whatever is stored next.",
                     nameOf(m_callee), name));
        problem.operand = argument + 1;
        m_inspection.relate(problem, *text->variable, name + " is defined here");
        offer(problem, "Append \\00 to " + name, holding(*text, text->whole.str() + '\0'), true);
    }

    void checkFormat() {
        const auto conversions = conversionsIn(m_format.bytes.split('\0').first, m_strings.format, *m_call.getModule());
        if (!conversions)
            return;
        unsigned argument = m_strings.end();
        for (const Conversion& conversion : *conversions) {
            if (argument == m_call.arg_size())
                return reportMissing(conversion, conversions->size());
            if (m_strings.format == FormatKind::Print)
                checkPrinted(conversion, argument++);
            else
                checkScanned(conversion, argument++);
        }
        if (argument < m_call.arg_size())
            reportUnused(argument);
    }

    Diagnostic& warn(unsigned argument, std::string message) {
        Diagnostic& problem = m_inspection.warning(Code::FormatMismatch, m_call, std::move(message));
        problem.operand = argument + 1;
        m_inspection.relate(problem, *m_format.variable, "the format is defined here");
        return problem;
    }

    llvm::Type* argumentTypeFor(const Conversion& conversion) const {
        return m_strings.format == FormatKind::Scan ? llvm::PointerType::getUnqual(m_call.getContext())
                                                    : conversion.type;
    }

    /// An edit that puts a hole for the argument, which may be one past the last.
    Edit choosing(unsigned argument, llvm::Type* type) const {
        return AlterInstruction{"Choose argument", m_inspection.id(m_call), [argument, type](Recipe& call) {
                                    call.operands.resize(std::max<std::size_t>(call.operands.size(), argument + 2));
                                    call.operands[argument + 1] = call.hole(type);
                                    call.form.attributes =
                                        call.form.attributes.removeParamAttributes(call.context(), argument);
                                }};
    }

    void reportMissing(const Conversion& conversion, std::size_t wanted) {
        Diagnostic& problem = warn(
            m_strings.end() - 1,
            sentence("The format asks for {0}, but {1} is passed {2}, so there is nothing for {3}.",
                     counted(wanted, "value"), nameOf(m_callee), m_call.arg_size() - m_strings.end(), conversion.text));
        if (llvm::Type* type = argumentTypeFor(conversion); type && m_call.getFunctionType()->isVarArg())
            offer(problem, "Add an argument for " + conversion.text.str(), choosing(m_call.arg_size(), type));
    }

    /// C allows it, so it is only a note.
    void reportUnused(unsigned argument) {
        Diagnostic& problem =
            warn(argument, sentence("The format has no place for {0}, so {1} ignores it.",
                                    m_inspection.name(*m_call.getArgOperand(argument)), nameOf(m_callee)));
        problem.severity = Severity::Note;
        if (argument >= m_call.getFunctionType()->getNumParams())
            offer(problem, "Remove the argument", RemoveOperand{{m_inspection.id(m_call), argument + 1}});
    }

    void offerOtherLetters(Diagnostic& problem, const Conversion& conversion, const llvm::Type& type) const {
        const llvm::StringRef letters = lettersFor(type, m_strings.format);
        if (letters.empty() || conversion.letters == "*" || !m_format.variable->hasOneUse())
            return;
        std::string bytes = m_format.whole.str();
        bytes.replace(conversion.letters.begin() - m_format.whole.begin(), conversion.letters.size(), letters);
        offer(problem, sentence("Write %{0} in the format", letters), holding(m_format, bytes));
    }

    void reportArgument(const Conversion& conversion, unsigned argument, llvm::Type* wanted) {
        const llvm::Value& given = *m_call.getArgOperand(argument);
        Diagnostic& problem =
            warn(argument,
                 sentence("{0} in the format needs {1}, but {2} is passed {3} {4}. Nothing converts it on the way.",
                          conversion.text, nameOf(*wanted), nameOf(m_callee), nameOf(*given.getType()),
                          m_inspection.name(given)));
        offerConversions(m_inspection, problem, m_call, argument, wanted);
        if (m_strings.format == FormatKind::Print)
            offerOtherLetters(problem, conversion, *given.getType());
        if (argument >= m_call.getFunctionType()->getNumParams())
            offer(problem, "Choose another argument", choosing(argument, wanted));
    }

    /// Whether it has the type, or is not chosen yet.
    bool fits(unsigned argument, const llvm::Type* type) const {
        const llvm::Value* given = m_call.getArgOperand(argument);
        return !type || given->getType() == type || llvm::isa<llvm::PoisonValue>(given) ||
               (type->isPointerTy() && given->getType()->isPointerTy());
    }

    void checkPrinted(const Conversion& conversion, unsigned argument) {
        if (!fits(argument, conversion.type))
            reportArgument(conversion, argument, conversion.type);
        else if (conversion.readsString)
            checkTerminated(argument);
    }

    void checkScanned(const Conversion& conversion, unsigned argument) {
        if (!fits(argument, argumentTypeFor(conversion)))
            return reportArgument(conversion, argument, argumentTypeFor(conversion));
        const llvm::Value& target = *m_call.getArgOperand(argument);
        const llvm::Type* held = contentTypeOf(target);
        if (!conversion.type || !held || held == conversion.type || !(held->isIntegerTy() || held->isFloatingPointTy()))
            return;
        Diagnostic& problem =
            warn(argument, sentence("{0} in the format stores {1}, but {2} holds {3}.", conversion.text,
                                    nameOf(*conversion.type), m_inspection.name(target), nameOf(*held)));
        offerOtherLetters(problem, conversion, *held);
    }

    Inspection& m_inspection;
    const llvm::CallBase& m_call;
    const llvm::Function& m_callee;
    StringUse m_strings;
    Text m_format;
};

} // namespace

void checkLibraryCall(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee) {
    const StringUse strings = stringUseOf(callee);
    if (strings.count > 0 && strings.end() <= call.arg_size())
        LibraryCall(inspection, call, callee, strings).check();
}

} // namespace irloom

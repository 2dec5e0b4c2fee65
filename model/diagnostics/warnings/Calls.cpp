#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/warnings/Warnings.h"
#include "model/edits/InstructionEdits.h"

namespace irloom {

namespace {

std::string conventionName(llvm::CallingConv::ID convention) {
    switch (convention) {
    case llvm::CallingConv::C:
        return "ccc";
    case llvm::CallingConv::Fast:
        return "fastcc";
    case llvm::CallingConv::Cold:
        return "coldcc";
    case llvm::CallingConv::Tail:
        return "tailcc";
    default:
        return sentence("cc {0}", convention);
    }
}

class CallCheck {
public:
    CallCheck(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee)
        : m_inspection(inspection), m_call(call), m_callee(callee) {}

    void checkConvention() {
        const llvm::CallingConv::ID wanted = m_callee.getCallingConv();
        if (m_call.getCallingConv() == wanted)
            return;
        Diagnostic& problem =
            warn(Code::CallConvention, 0,
                 sentence("{0} uses the calling convention {1}, but this call uses {2}. That is undefined, and the "
                          "optimiser may delete the call.",
                          nameOf(m_callee), conventionName(wanted), conventionName(m_call.getCallingConv())));
        // A declaration may be the one at fault.
        offer(problem, "Call it with " + conventionName(wanted),
              AlterInstruction{"Change calling convention", m_inspection.id(m_call),
                               [wanted](Recipe& call) { call.form.convention = wanted; }},
              !m_callee.isDeclaration());
    }

    void checkSignature() {
        // This is how C declares a function whose parameters it does not know.
        const bool hasNoPrototype = m_callee.isDeclaration() && m_callee.isVarArg() && m_callee.arg_empty();
        if (m_call.getFunctionType() == m_callee.getFunctionType())
            return;
        const bool resultAgrees = checkResult();
        if (!hasNoPrototype && checkCount() && checkArguments() && resultAgrees)
            reportVarargs();
    }

private:
    Diagnostic& warn(Code code, unsigned operand, std::string message) {
        Diagnostic& problem = m_inspection.warning(code, m_call, std::move(message));
        problem.operand = operand;
        m_inspection.relate(problem, m_callee,
                            nameOf(m_callee) + (m_callee.isDeclaration() ? " is declared here" : " is defined here"));
        return problem;
    }

    Edit adoptingSignature() const { return SetType{m_inspection.id(m_call), m_callee.getFunctionType()}; }

    bool checkResult() {
        llvm::Type* wanted = m_callee.getReturnType();
        if (m_call.getType() == wanted)
            return true;
        Diagnostic& problem = warn(Code::CallResultType, 0,
                                   sentence("{0} returns {1}, but this call expects {2}. A call converts nothing.",
                                            nameOf(m_callee), nameOf(*wanted), nameOf(*m_call.getType())));
        offer(problem, sentence("Expect {0}", nameOf(*wanted)), SetType{m_inspection.id(m_call), wanted});
        return false;
    }

    bool checkCount() {
        const std::size_t wanted = m_callee.arg_size();
        const std::size_t given = m_call.arg_size();
        if (given == wanted || (given > wanted && m_callee.isVarArg()))
            return true;
        Diagnostic& problem =
            warn(Code::CallArgumentCount, given > wanted ? wanted + 1 : 0,
                 sentence("{0} takes {1}{2}, but this call passes {3}.", nameOf(m_callee),
                          m_callee.isVarArg() ? "at least " : "", counted(wanted, "argument"), given));
        offer(problem, given > wanted ? "Remove the extra arguments" : "Add the missing arguments",
              adoptingSignature());
        return false;
    }

    bool checkArguments() {
        bool agree = true;
        for (const llvm::Argument& parameter : m_callee.args()) {
            if (m_call.getArgOperand(parameter.getArgNo())->getType() != parameter.getType()) {
                reportArgument(parameter.getArgNo(), parameter.getType());
                agree = false;
            }
        }
        return agree;
    }

    void reportArgument(unsigned index, llvm::Type* wanted) {
        const llvm::Value& given = *m_call.getArgOperand(index);
        Diagnostic& problem = warn(
            Code::CallArgumentType, index + 1,
            sentence("{0} takes {1} as argument {2}, but is passed {3} {4}. A call never converts its arguments.",
                     nameOf(m_callee), nameOf(*wanted), index + 1, nameOf(*given.getType()), m_inspection.name(given)));
        offerConversions(m_inspection, problem, m_call, index, wanted);
        if (problem.repairs.empty())
            offer(problem, "Choose another argument", adoptingSignature());
    }

    void reportVarargs() {
        const std::string type = nameOf(*m_callee.getFunctionType());
        Diagnostic& problem = warn(
            Code::CallVarargs, 0,
            sentence(m_callee.isVarArg() ? "{0} takes a varying number of arguments, so the call must spell out its "
                                           "type, {1}. Otherwise the arguments may not arrive."
                                         : "{0} has the fixed type {1}, but is called as if it took a varying "
                                           "number of arguments, which may be passed in another way.",
                     nameOf(m_callee), type));
        // A declaration that lacks the dots may be the one at fault.
        offer(problem, "Call it as " + type, adoptingSignature(), m_callee.isVarArg() || !m_callee.isDeclaration());
    }

    Inspection& m_inspection;
    const llvm::CallBase& m_call;
    const llvm::Function& m_callee;
};

} // namespace

void checkCall(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee) {
    CallCheck check(inspection, call, callee);
    check.checkConvention();
    // A thunk forwards whatever it gets, and Objective-C's dispatchers are called with the type of each method.
    if (!call.isMustTailCall() && !callee.getName().starts_with("objc_msgSend"))
        check.checkSignature();
}

} // namespace irloom

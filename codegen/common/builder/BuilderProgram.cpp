#include "codegen/common/builder/BodyWriter.h"
#include "codegen/common/builder/BuilderCode.h"
#include "codegen/common/builder/Expressions.h"
#include "model/core/Refusal.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {
namespace {

using namespace cpp;

constexpr const char* indent = "  ";

constexpr const char* heading = R"(// Builds a module with the IRBuilder of LLVM 22, and prints it.
//   clang++ -std=c++17 THIS_FILE $(llvm-config-22 --cppflags --ldflags --libs)
)";

constexpr const char* preamble = R"(
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/NoFolder.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/ModRef.h>
#include <llvm/Support/raw_ostream.h>

using namespace llvm;

LLVMContext context;
Module theModule("module", context);
// The default folder would make 3 of `add 1, 2`.
IRBuilder<NoFolder> builder(context);
)";

class ProgramWriter {
public:
    explicit ProgramWriter(const llvm::Module& module) {
        // A global's place in the module is the order that it is made in.
        for (const llvm::GlobalValue& global : module.global_values())
            spellGlobal(m_script, global);
        describeModule(module);
        describeGlobals(module);
        for (const llvm::Function& function : module)
            if (!function.isDeclaration())
                defineFunction(function);
        nameMetadata(module);
        addStep("closeMetadataCycles", m_script.cycles());
    }

    llvm::Expected<BuilderCode> finish(bool hadDebugInfo) {
        IRLOOM_TRY(m_script.check());
        const bool omitsDebugInfo = hadDebugInfo || m_script.omitsDebugInfo();
        const std::string definitions = layOut(m_script.definitions());
        llvm::append_values(m_main, "theModule.print(outs(), nullptr)",
                            "return verifyModule(theModule, &errs()) ? 1 : 0");
        return BuilderCode{std::string(heading) + (omitsDebugInfo ? "// The module's debug info is left out.\n" : "") +
                               preamble + (definitions.empty() ? "" : "\n") + definitions + m_steps +
                               "\nint main() {\n" + layOut(m_main, indent) + "}\n",
                           omitsDebugInfo};
    }

private:
    /// A C++ function for each step keeps the compiler quick.
    void addStep(const std::string& wish, const Pieces& statements) {
        if (statements.empty())
            return;
        const std::string name = m_script.identifiers().claimShared(wish);
        m_steps += "\nvoid " + name + "() {\n" + layOut(statements, indent) + "}\n";
        m_main.push_back(call(name));
    }

    void describeModule(const llvm::Module& module) {
        if (module.getSourceFileName() != module.getModuleIdentifier())
            m_main.push_back(call("theModule.setSourceFileName", {literal(module.getSourceFileName())}));
        if (!module.getTargetTriple().empty())
            m_main.push_back(
                call("theModule.setTargetTriple", {call("Triple", {literal(module.getTargetTriple().str())})}));
        if (!module.getDataLayoutStr().empty())
            m_main.push_back(call("theModule.setDataLayout", {literal(module.getDataLayoutStr())}));
        if (!module.getModuleInlineAsm().empty())
            m_main.push_back(call("theModule.setModuleInlineAsm", {literal(module.getModuleInlineAsm())}));
    }

    void describeGlobals(const llvm::Module& module) {
        Pieces statements;
        for (const llvm::GlobalValue& global : module.global_values()) {
            const auto* function = llvm::dyn_cast<llvm::Function>(&global);
            if (function && !function->isDeclaration())
                continue;
            llvm::append_range(statements, describeGlobal(m_script, global));
            if (function)
                llvm::append_range(statements, nameArguments(*function));
        }
        addStep("describeGlobals", statements);
    }

    Pieces nameArguments(const llvm::Function& declared) {
        Pieces statements;
        for (const llvm::Argument& each : declared.args())
            if (each.hasName())
                statements.push_back(call(spellGlobal(m_script, declared) + "->getArg", {literal(each.getArgNo())}) +
                                     call("->setName", {literal(each.getName())}));
        return statements;
    }

    void defineFunction(const llvm::Function& function) {
        Pieces statements = describeGlobal(m_script, function);
        BodyWriter body(m_script, function);
        body.nameArguments();
        for (const llvm::BasicBlock& block : function)
            body.makeBlock(block);
        body.makeInstructions(llvm::to_vector(llvm::make_pointer_range(llvm::instructions(function))));
        llvm::append_range(statements, body.statements());
        addStep(camelCase("define " + function.getName().str(), {}), statements);
    }

    void nameMetadata(const llvm::Module& module) {
        Pieces statements;
        for (const llvm::NamedMDNode& list : module.named_metadata()) {
            const std::string variable = m_script.identifiers().claimLocal(camelCase(list.getName(), "list"));
            statements.push_back(declaration("NamedMDNode", variable,
                                             call("theModule.getOrInsertNamedMetadata", {literal(list.getName())})));
            for (const llvm::MDNode* node : list.operands())
                if (const std::string spelled = spellMetadata(m_script, node); !spelled.empty())
                    statements.push_back(call(variable + "->addOperand", {spelled}));
        }
        addStep("nameMetadata", statements);
    }

    Script m_script;
    std::string m_steps;
    Pieces m_main;
};

} // namespace

llvm::Expected<BuilderCode> builderProgram(llvm::Module& module) {
    const bool hadDebugInfo = llvm::StripDebugInfo(module);
    return ProgramWriter(module).finish(hadDebugInfo);
}

} // namespace irloom

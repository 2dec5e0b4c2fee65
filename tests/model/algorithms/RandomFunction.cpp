#include "tests/model/algorithms/RandomFunction.h"

#include "model/algorithms/Basics.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/ExecutionEngine/GenericValue.h>
#include <llvm/ExecutionEngine/Interpreter.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <random>

namespace irloom {

namespace {

class FunctionWriter {
public:
    explicit FunctionWriter(unsigned seed) : m_random(seed), m_blocks(2 + below(9)) {}

    std::string write() {
        m_text = "declare i32 @personality(...)\ndefine i32 @g(i32 %x) {\n  %y = mul i32 %x, 5\n  ret i32 %y\n}\n"
                 "define i32 @f(i32 %n) personality ptr @personality {\nentry:\n  %fuel = alloca i32\n  %port = alloca "
                 "i32\n  %never = alloca i32\n";
        for (unsigned variable = 0; variable < variables; ++variable)
            line("%v{0} = alloca i32\n  store i32 {1}, ptr %v{0}", variable,
                 variable == 0 ? "%n" : std::to_string(below(3)));
        line("store i32 20, ptr %fuel\n  store volatile i32 0, ptr %port\n  br label %b0");
        for (unsigned block = 0; block < m_blocks; ++block) {
            m_text += sentence("b{0}:\n", block);
            for (unsigned count = below(4); count > 0; --count)
                statement();
            terminator(block);
        }
        m_text += "pad:\n  %caught = landingpad i32 cleanup\n";
        statement();
        m_text += sentence("  br label %b{0}\nb{0}:\n", m_blocks);
        std::string sum = value("load volatile i32, ptr %port");
        for (unsigned variable = 0; variable < variables; ++variable) {
            const std::string scaled = value("mul i32 {0}, 31", sum);
            sum = value("add i32 {0}, {1}", scaled, value("load i32, ptr %v{0}", variable));
        }
        return m_text + "  ret i32 " + sum + "\n}\n";
    }

private:
    static constexpr unsigned variables = 4;

    unsigned below(unsigned limit) { return static_cast<unsigned>(m_random() % limit); }
    template <class... Arguments>
    void line(const char* pattern, const Arguments&... arguments) {
        m_text += "  " + sentence(pattern, arguments...) + "\n";
    }
    template <class... Arguments>
    std::string value(const char* pattern, const Arguments&... arguments) {
        const std::string name = sentence("%t{0}", m_values++);
        line("{0} = {1}", name, sentence(pattern, arguments...));
        return name;
    }
    std::string operand() {
        return below(5) == 0 ? std::to_string(below(3)) : value("load i32, ptr %v{0}", below(variables));
    }
    unsigned later(unsigned block) { return block + 1 + below(std::min(3U, m_blocks - block)); }

    void statement() {
        const std::string left = operand();
        const std::string right = operand();
        const unsigned target = below(variables);
        const char* opcode = std::array{"add", "sub", "xor"}[below(3)];
        switch (below(7)) {
        case 0:
            return line("store volatile i32 {0}, ptr %port", left);
        case 1:
            value("add i32 {0}, {1}", value("load i32, ptr %never"), "poison");
            return;
        case 2:
            return line("store i32 {0}, ptr %v{1}", left, target);
        case 3: {
            const std::string first = value("load i32, ptr %v{0}", target);
            const std::string second = value("load i32, ptr %v{0}", (target + 1) % variables);
            return line("store i32 {0}, ptr %v{1}\n  store i32 {2}, ptr %v{3}", second, target, first,
                        (target + 1) % variables);
        }
        default:
            value("{0} i32 {2}, {1}", opcode, left, right);
            line("store i32 {0}, ptr %v{1}", value("{0} i32 {1}, {2}", opcode, left, right), target);
        }
    }

    void terminator(unsigned block) {
        const unsigned kind = below(6);
        const unsigned next = later(block);
        const std::string chooser = operand();
        if (kind == 0)
            return line("br label %b{0}", next);
        if (kind == 1) {
            const std::string condition = value("icmp ult i32 {0}, 2", chooser);
            return line("br i1 {0}, label %b{1}, label %b{2}", condition, next, later(block));
        }
        if (kind == 2) {
            const std::string result =
                value("invoke i32 @g(i32 {0}) to label %after{1} unwind label %pad", chooser, block);
            m_text += sentence("after{0}:\n", block);
            return line("store i32 {0}, ptr %v1\n  br label %b{1}", result, next);
        }
        const std::string fuel = value("sub i32 {0}, 1", value("load i32, ptr %fuel"));
        line("store i32 {0}, ptr %fuel", fuel);
        const std::string goesOn = value("icmp sgt i32 {0}, 0", fuel);
        const std::string choice = value("select i1 {0}, i32 {1}, i32 9", goesOn, value("and i32 {0}, 3", chooser));
        const unsigned back = below(block + 1);
        line("switch i32 {0}, label %b{1} [ i32 0, label %b{2} i32 1, label %b{2} i32 2, label %b{3} ]", choice, next,
             back, below(m_blocks));
    }

    std::mt19937 m_random;
    unsigned m_blocks;
    unsigned m_values = 0;
    std::string m_text;
};

std::unique_ptr<llvm::Module> parsedInto(llvm::LLVMContext& context, const std::string& text) {
    llvm::SMDiagnostic error;
    auto module = llvm::parseAssemblyString(text, error, context);
    if (!module)
        throw std::runtime_error(error.getMessage().str() + "\n" + text);
    return module;
}

} // namespace

std::string randomFunction(unsigned seed) {
    return FunctionWriter(seed).write();
}

std::string randomSsaFunction(unsigned seed) {
    llvm::LLVMContext context;
    const auto module = parsedInto(context, randomFunction(seed));
    llvm::Function& function = *module->getFunction("f");
    llvm::DominatorTree tree(function);
    llvm::PromoteMemToReg(algorithms::variablesOf(function), tree);
    std::string text;
    llvm::raw_string_ostream(text) << *module;
    return text;
}

std::vector<std::uint64_t> resultsOf(const std::string& text) {
    llvm::LLVMContext context;
    auto module = parsedInto(context, text);
    llvm::Function* function = module->getFunction("f");
    const std::unique_ptr<llvm::ExecutionEngine> engine(
        llvm::EngineBuilder(std::move(module)).setEngineKind(llvm::EngineKind::Interpreter).create());
    std::vector<std::uint64_t> results;
    for (const unsigned number : {0, 1, 2, 3, 1001}) {
        llvm::GenericValue argument;
        argument.IntVal = llvm::APInt(32, number);
        results.push_back(engine->runFunction(function, argument).IntVal.getZExtValue());
    }
    return results;
}

} // namespace irloom

#include "codegen/worker/step/machine/Machine.h"
#include "codegen/worker/step/ops/Decoder.h"
#include "model/core/Refusal.h"
#include "tests/codegen/prove/Decide.h"

#include <random>

namespace irloom {
namespace {

enum class Form : std::uint8_t { Straight, Memory, Loop };

/// Writes a function of two `i4` from a list of choices, so that a like list gives a like function.
class RandomFunction {
public:
    static constexpr std::size_t choiceCount = 48;

    RandomFunction(std::vector<unsigned> choices, Form form, const std::string& name) : m_choices(std::move(choices)) {
        m_text = "define i4 @" + name + "(i4 noundef %a, i4 noundef %b) {\nentry:\n";
        addValue();
        if (form == Form::Memory)
            addMemory();
        if (form == Form::Loop)
            addLoop();
        addValue();
        m_text += "  ret i4 " + m_values.back() + "\n}\n";
    }

    const std::string& text() const { return m_text; }
    std::size_t choicesUsed() const { return m_next; }

private:
    std::string among(const std::vector<std::string>& options) {
        return options[m_choices.at(m_next++) % options.size()];
    }

    std::string operand() {
        std::vector<std::string> options{"0", "1", "2", "-1", "-8"};
        for (int weight = 0; weight < 3; ++weight)
            llvm::append_range(options, m_values);
        return among(options);
    }

    std::string define(const std::string& computation) {
        std::string name = "%v" + std::to_string(m_names++);
        m_text += "  " + name + " = " + computation + "\n";
        return name;
    }

    std::string condition() {
        const std::string predicate = among({"eq", "ne", "ult", "uge", "slt", "sgt", "sle", "samesign ult"});
        return define("icmp " + predicate + " i4 " + m_values.back() + ", " + operand());
    }

    void addValue() {
        const std::string operation =
            among({"add",       "add",        "add nsw",   "add nuw",   "sub",        "sub nsw",    "sub nuw",
                   "mul",       "mul nsw",    "mul nuw",   "and",       "or",         "xor",        "or disjoint",
                   "shl",       "shl nsw",    "shl nuw",   "lshr",      "ashr",       "lshr exact", "ashr exact",
                   "udiv",      "sdiv exact", "urem",      "srem",      "select",     "@smax",      "@umin",
                   "@sadd.sat", "@usub.sat",  "@ssub.sat", "@sshl.sat", "@scmp",      "@ushl.sat",  "@fshl",
                   "@fshr",     "@ctpop",     "@ctlz",     "@abs",      "@bitreverse"});
        const std::string first = m_values.back();
        const std::string second = operand();
        const std::string test = condition();
        std::string rest = ", i4 " + second;
        if (operation == "@ctpop" || operation == "@bitreverse")
            rest.clear();
        else if (operation == "@ctlz" || operation == "@abs")
            rest = second.size() % 2 == 0 ? ", i1 true" : ", i1 false";
        else if (operation.starts_with("@fsh"))
            rest += ", i4 %b";
        if (operation.starts_with('@'))
            m_values.push_back(define(sentence("call i4 @llvm.{0}(i4 {1}{2})", operation.substr(1), first, rest)));
        else if (operation == "select")
            m_values.push_back(define(sentence("select i1 {0}, i4 {1}{2}", test, first, rest)));
        else
            m_values.push_back(define(sentence("{0} i4 {1}, {2}", operation, first, second)));
    }

    std::string element() {
        const std::string index = define("and i4 " + operand() + ", " + among({"1", "3", "3", "7"}));
        return define("getelementptr " + among({"inbounds", "nuw", ""}) + " i8, ptr %table, i4 " + index);
    }

    void addMemory() {
        m_text += "  %table = alloca i32\n  store i32 50594053, ptr %table\n";
        for (int store = 0; store < 2; ++store) {
            const std::string byte = define("zext i4 " + operand() + " to i8");
            const std::string place = element();
            m_text += sentence("  store i8 {0}, ptr {1}\n", byte, place);
        }
        m_values.push_back(define("trunc i8 " + define("load i8, ptr " + element()) + " to i4"));
    }

    void addLoop() {
        const std::string start = m_values.back();
        m_text += sentence("  br label %loop\nloop:\n  %i = phi i4 [ {0}, %entry ], [ %next, %loop ]\n"
                           "  %s = phi i4 [ {1}, %entry ], [ %kept, %loop ]\n",
                           operand(), start);
        m_values.insert(m_values.end(), {"%i", "%s"});
        addValue();
        const std::string kept = m_values.back();
        const std::string flag = among({"", "", "nsw", "nuw"});
        m_text += sentence("  %kept = add i4 {0}, 0\n  %next = add {1} i4 %i, {2}\n", kept, flag,
                           among({"1", "1", "-1", "2", "%b"}));
        m_values.emplace_back("%next");
        const std::string goesOn = condition();
        m_text += "  br i1 " + goesOn + ", label %loop, label %done\ndone:\n";
        m_values.push_back(kept);
    }

    std::vector<unsigned> m_choices;
    std::size_t m_next = 0;
    unsigned m_names = 0;
    std::vector<std::string> m_values{"%a", "%b"};
    std::string m_text;
};

/// What the stepper makes of each of the 256 inputs: a number, "poison", "undefined" or "endless".
std::vector<std::string> steppedEndings(const llvm::Function& function) {
    // A loop that is not over by then has come back to one of its 256 states.
    constexpr step::Moment longestRun = 2600;
    step::Program program(*function.getParent(), step::decode);
    step::Machine machine(program, function, {});
    const step::Checkpoint start = machine.save();
    std::vector<std::string> endings;
    for (std::uint64_t input = 0; input < 256; ++input) {
        machine.restore(start);
        const auto& parameters = machine.state().frames.back().code->parameters;
        machine.cells()[parameters[0].place] = {input / 16};
        machine.cells()[parameters[1].place] = {input % 16};
        machine.runUntil(longestRun);
        const step::State& state = machine.state();
        if (state.result)
            endings.push_back(state.result->front().taint ? "poison" : std::to_string(state.result->front().bits));
        else
            endings.emplace_back(state.stop ? "undefined" : "endless");
    }
    return endings;
}

bool mayBecome(const std::string& before, const std::string& after) {
    return before == after || before == "undefined" ||
           (before == "poison" && after != "undefined" && after != "endless");
}

/// The stepper's verdict on all inputs is the truth.
ProofVerdict checkedVerdictOn(const std::string& text) {
    const ParsedPair pair(text);
    const std::vector<std::string> before = steppedEndings(pair.source());
    const std::vector<std::string> after = steppedEndings(pair.target());
    const Proof proof = pair.decide(std::chrono::milliseconds(300));
    if (proof.verdict == ProofVerdict::Proved) {
        EXPECT_TRUE(std::ranges::equal(before, after, mayBecome)) << text;
    } else if (proof.verdict == ProofVerdict::Refuted) {
        const auto input = ((std::stoul(proof.arguments.at(0)) % 16) * 16) + (std::stoul(proof.arguments.at(1)) % 16);
        EXPECT_FALSE(mayBecome(before[input], after[input])) << text << proof.message;
    }
    return proof.verdict;
}

using ProverAndStepper = testing::TestWithParam<Form>;

TEST_P(ProverAndStepper, AgreeOnRandomFunctionsThatDifferInOneChoice) {
    const int pairCount = GetParam() == Form::Loop ? 60 : 120;
    // `--gtest_random_seed` tries others.
    std::minstd_rand random(GTEST_FLAG_GET(random_seed) + 1);
    std::map<ProofVerdict, int> counts;
    for (int round = 0; round < pairCount; ++round) {
        std::vector<unsigned> choices(RandomFunction::choiceCount);
        std::ranges::generate(choices, [&] { return random() / 64; });
        const RandomFunction source(choices, GetParam(), "src");
        const std::size_t changed = random() % source.choicesUsed();
        choices[changed] = random() / 64;
        ++counts[checkedVerdictOn(source.text() + RandomFunction(choices, GetParam(), "tgt").text())];
    }
    EXPECT_GT(counts[ProofVerdict::Proved], pairCount / 6);
    EXPECT_GT(counts[ProofVerdict::Refuted], pairCount / 6);
}

std::string nameOfForm(const testing::TestParamInfo<Form>& form) {
    return std::array{"Straight", "Memory", "Loop"}.at(form.index);
}

INSTANTIATE_TEST_SUITE_P(All, ProverAndStepper, testing::Values(Form::Straight, Form::Memory, Form::Loop), nameOfForm);

} // namespace
} // namespace irloom

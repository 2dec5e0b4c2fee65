#include "model/edits/BlockEdits.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/FunctionEdits.h"
#include "model/edits/GlobalEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/query/Choices.h"
#include "model/text/Fragments.h"
#include "tests/support/Sample.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string branches = R"(define i32 @f(i32 %x, i64 %wide) {
entry:
    %small   = icmp slt i32 %x, 10
    br i1 %small, label %left, label %join
left:
    ; doubles it
    %twice = add nsw i32 %x, %x ; no overflow
    br label %join
join:
    %result = phi i32 [ 0, %entry ], [ %twice, %left ]
    ret i32 %result
}
)";

llvm::Type* type(const Sample& sample, llvm::StringRef text) {
    return llvm::cantFail(parseType(sample.snapshot(), text));
}

InstructionId drop(Sample& sample, Opcode opcode, llvm::StringRef block, ValueId callee = {}) {
    return sample.must(DropInstruction{paletteItem(opcode), {sample.block(block)}, callee}).as<InstructionId>();
}

TEST(Document, KeepsTheUsersBytesUntilAnEditAndUndoBringsThemBack) {
    Sample sample(branches);
    EXPECT_EQ(sample.text(), branches);
    sample.must(Rename{sample.value("small"), "%tiny"});
    EXPECT_THAT(sample.text(), HasSubstr("    %tiny   = icmp slt i32 %x, 10\n    br i1 %tiny,"));
    EXPECT_TRUE(sample.isModified());
    sample.undo();
    EXPECT_EQ(sample.text(), branches);
    EXPECT_FALSE(sample.isModified());
}

TEST(Document, TextThatDoesNotParseIsKeptAndRefusesEdits) {
    Document document;
    document.load("define oops");
    EXPECT_EQ(document.text(), "define oops");
    EXPECT_EQ(document.problems().at(0).code, Code::Syntax);
    EXPECT_THAT(document.whyNot(AddString{"s", "hi"}).value().toStdString(), HasSubstr("text has an error"));
}

TEST(Document, ForgetsItsOldestStepsPastTheCap) {
    Document document(nullptr, 4000);
    for (int count = 0; count < 100; ++count)
        llvm::cantFail(document.apply(AddString{"s" + std::to_string(count), "text"}));
    EXPECT_LT(document.undoCount(), 50U);
    while (document.canUndo())
        document.undo();
    EXPECT_THAT(document.text(), testing::AllOf(HasSubstr("@s50 "), Not(HasSubstr("@s99 "))));
}

TEST(Edits, AFreshInstructionHasHolesAndItsFirstWireRetypesIt) {
    Sample sample(branches);
    const InstructionId product = drop(sample, Opcode::Mul, "entry");
    EXPECT_THAT(sample.text(), HasSubstr("%mul = mul i32 poison, poison, !irloom.hole"));
    EXPECT_EQ(sample.problems().at(0).subject, product);
    sample.must(SetOperand{{product, 0}, sample.value("wide")});
    EXPECT_THAT(sample.refusal(SetOperand{{product, 1}, sample.value("x")}), HasSubstr("%wide is i64 and %x is i32"));
    sample.must(SetOperand{{product, 1}, llvm::cantFail(parseOperand(sample.snapshot(), {product, 1}, "3"))});
    EXPECT_THAT(sample.text(), HasSubstr("%mul = mul i64 %wide, 3\n"));
    EXPECT_TRUE(sample.problems().empty());
}

TEST(Edits, ConstantsAreNotFolded) {
    Sample sample(branches);
    const InstructionId sum = drop(sample, Opcode::Add, "entry");
    for (const unsigned index : {0U, 1U})
        sample.must(SetOperand{{sum, index}, llvm::cantFail(parseOperand(sample.snapshot(), {sum, index}, "2"))});
    EXPECT_THAT(sample.text(), HasSubstr("%add = add i32 2, 2\n"));
}

TEST(Edits, CommentsAndFlagsFollowAnInstructionThroughRebuildsAndMoves) {
    Sample sample(branches);
    const InstructionId twice = sample.instruction("twice");
    sample.must(SetOperand{{twice, 1}, Hole()});
    sample.must(SetOperand{{twice, 1}, sample.value("x")});
    sample.must(MoveInstruction{twice, {sample.block("entry"), sample.instruction("small")}});
    EXPECT_THAT(sample.text(),
                HasSubstr("entry:\n    ; doubles it\n    %twice = add nsw i32 %x, %x ; no overflow\n    %small"));
}

TEST(Edits, AUseThatIsNotDominatedIsAllowedAndTiedToItsInstruction) {
    Sample sample(branches);
    sample.must(SetOperand{{sample.terminator("join"), 0}, sample.value("twice")});
    ASSERT_EQ(sample.problems().size(), 1U);
    EXPECT_EQ(sample.problems()[0].subject, sample.terminator("join"));
    EXPECT_THAT(sample.problems()[0].message, HasSubstr("%twice"));
}

TEST(Edits, AProblemIsTiedToTheRightOneOfTwoLikeLines) {
    const Sample sample("define i32 @f(i1 %c) {\nentry:\n br i1 %c, label %a, label %b\na:\n %v = add i32 1, 2\n"
                        " ret i32 %v\nb:\n ret i32 %v\n}\ndefine void @g() {\nentry:\n br label %entry\n}");
    ASSERT_EQ(sample.problems().size(), 2U);
    EXPECT_EQ(sample.problems()[0].subject, sample.terminator("b"));
    EXPECT_EQ(sample.problems()[1].subject, sample.terminator("entry", "g"));
}

TEST(Edits, PhiEntriesFollowEveryEdgeChange) {
    Sample sample(branches);
    sample.must(AddBlock{sample.functionId(), "extra"});
    sample.must(SpliceBlock{{sample.block("left"), 0}, sample.block("extra")});
    EXPECT_THAT(sample.text(), HasSubstr("phi i32 [ 0, %entry ], [ %twice, %extra ]\n"));
    sample.must(SetSuccessor{{sample.block("entry"), 0}, sample.block("join")});
    EXPECT_THAT(sample.text(), HasSubstr("phi i32 [ 0, %entry ], [ %twice, %extra ], [ 0, %entry ]\n"));
    sample.must(SetSuccessor{{sample.block("left"), 0}, sample.block("join")});
    EXPECT_THAT(sample.text(), HasSubstr("[ poison, %left ], !irloom.hole"));
    sample.must(DeleteEdge{{sample.block("left"), 0}});
    EXPECT_THAT(sample.text(), HasSubstr("no overflow\n    unreachable, !irloom.open"));
    EXPECT_THAT(sample.text(), Not(HasSubstr("poison")));
}

TEST(Edits, DeletingAUsedValueLeavesHoles) {
    Sample sample(branches);
    sample.must(Delete{{sample.value("small")}});
    EXPECT_THAT(sample.text(), HasSubstr("br i1 poison, label %left, label %join, !irloom.hole"));
}

TEST(Edits, DeletingABlockTakesItsEdgesAndPhiEntries) {
    Sample sample(branches);
    sample.must(Delete{{sample.block("left")}});
    EXPECT_THAT(sample.text(),
                HasSubstr("    br label %join\n    ; doubles it\njoin:\n    %result = phi i32 [ 0, %entry ]\n"));
    EXPECT_THAT(sample.refusal(Delete{{sample.block("entry"), sample.block("join")}}), HasSubstr("at least one block"));
}

TEST(Edits, ATerminatorKeepsWhatSuccessorsItCan) {
    Sample sample(branches);
    sample.must(DropInstruction{paletteItem(Opcode::Br, true), {sample.block("left")}});
    EXPECT_THAT(sample.text(), HasSubstr("br i1 poison, label %join, label %block,"));
    EXPECT_THAT(sample.text(), HasSubstr("block:\n    unreachable, !irloom.open"));
}

TEST(Edits, APhiSnapsToTheTopWithAnEntryForEachEdge) {
    Sample sample(branches);
    drop(sample, Opcode::Add, "join");
    drop(sample, Opcode::PHI, "join");
    EXPECT_THAT(
        sample.text(),
        HasSubstr("%left ]\n    %phi = phi i32 [ poison, %entry ], [ poison, %left ], !irloom.hole !{}\n    %add"));
}

TEST(Edits, CallsAndReturnsFollowASignature) {
    Sample sample(branches + "@table = global { ptr } { ptr @f }\n"
                             "define i32 @g() {\nentry:\n %r = call i32 @f(i32 1, i64 2)\n ret i32 %r\n}");
    Signature signature = signatureOf(sample.function());
    signature.result = type(sample, "double");
    signature.parameters = {signature.parameters[1], {type(sample, "ptr"), "p"}, signature.parameters[0]};
    const ValueId x = sample.value("x");
    sample.must(ChangeSignature{sample.functionId(), signature});
    EXPECT_THAT(sample.text(), HasSubstr("define double @f(i64 %wide, ptr %p, i32 %x)"));
    EXPECT_THAT(sample.text(),
                HasSubstr("%r = call double @f(i64 2, ptr poison, i32 1), !irloom.hole !{}\n ret i32 poison"));
    EXPECT_THAT(sample.text(), testing::AllOf(HasSubstr("ret double poison"), HasSubstr("{ ptr @f }")));
    EXPECT_EQ(sample.value("x"), x);
    EXPECT_THAT(sample.refusal(Delete{{sample.functionId()}}), HasSubstr("@table uses @f"));
}

TEST(Edits, BuildHelloWorld) {
    Sample sample;
    const ValueId text = sample.must(AddString{"greeting", "Hello\n"});
    const ValueId print =
        sample.must(AddFunction{{"printf", type(sample, "i32"), {{type(sample, "ptr")}}, true}, true});
    sample.must(AddFunction{{"f", type(sample, "void")}});
    sample.must(SetOperand{{drop(sample, Opcode::Call, "entry", print), 1}, text});
    drop(sample, Opcode::Ret, "entry");
    EXPECT_EQ(sample.text(),
              "@greeting = private constant [7 x i8] c\"Hello\\0A\\00\"\n\ndeclare i32 @printf(ptr, ...)\n\n"
              "define void @f() {\nentry:\n  %call = call i32 (ptr, ...) @printf(ptr @greeting)\n  ret void\n}\n");
}

TEST(Edits, NamesMustBeFreeAndNotNumbers) {
    Sample sample(branches);
    EXPECT_EQ(sample.refusal(Rename{sample.value("x"), "join"}), "@f already has a %join.");
    EXPECT_THAT(sample.refusal(Rename{sample.value("x"), "%7"}), HasSubstr("cannot be a number"));
    EXPECT_THAT(sample.refusal(Rename{sample.functionId(), "llvm.trap"}), HasSubstr("intrinsics"));
}

TEST(Choices, FitByTypeAndDominance) {
    const Sample sample(branches);
    const auto names = [&](OperandSlot slot) {
        QStringList found;
        for (const Choice& choice : choicesFor(sample.snapshot(), slot))
            found << choice.name;
        return found;
    };
    EXPECT_THAT(names({sample.terminator("join"), 0}), ElementsAre("%result", "%x"));
    EXPECT_THAT(names({sample.instruction("result"), 1}), ElementsAre("%twice", "%x"));
}

TEST(Fragments, AMistypedNameInventsNothing) {
    const Sample sample("%Pair = type { i32, i32 }\n@g = global i8 0");
    EXPECT_EQ(nameOf(*type(sample, "[2 x %Pair]")), "[2 x %Pair]");
    EXPECT_EQ(llvm::toString(parseType(sample.snapshot(), "%Piar").takeError()), "The module has no type %Piar.");
    EXPECT_EQ(llvm::toString(parseConstant(sample.snapshot(), type(sample, "{ ptr }"), "{ ptr @h }").takeError()),
              "The module has no @h.");
    EXPECT_EQ(sample.snapshot().module().global_size(), 1U);
}

TEST(Edits, AFunctionWithAnSretParameterKeepsReturningVoid) {
    Sample sample("declare void @f(ptr sret(i64))\n");
    Signature signature = signatureOf(sample.function());
    signature.result = type(sample, "i32");
    EXPECT_THAT(sample.refusal(ChangeSignature{sample.functionId(), signature}), HasSubstr("must return void"));
}

} // namespace
} // namespace irloom

#include "model/edits/ValueEdits.h"
#include "tests/support/Sample.h"

namespace irloom {
namespace {

const std::string start = R"(define i32 @f(i32 %x, ptr %p) {
entry:
  %sum = add i32 %x, 1
  store i32 1, ptr %p
  store i32 2, ptr %p
  br label %done
done:
  ret i32 %sum
}
; irloom: place @f %done 300 400
)";

std::string with(const std::string& from, const std::string& to, const std::string& text = start) {
    return QString::fromStdString(text).replace(from.c_str(), to.c_str()).toStdString();
}

TEST(ReplaceText, IsOneStepAndKeepsIds) {
    Sample sample(start);
    const ValueId sum = sample.value("%sum");
    const ValueId secondStore = sample.sourceMap().idAt(5);
    const std::string text = with("  store i32 1", "  store i32 7, ptr %p\n  store i32 1");
    sample.replaceText(text, "Paste");
    EXPECT_EQ(sample.text(), text);
    EXPECT_EQ(sample.undoLabel(), "Paste");
    EXPECT_EQ(sample.value("%sum"), sum);
    EXPECT_EQ(sample.sourceMap().idAt(6), secondStore);
    sample.undo();
    EXPECT_EQ(sample.text(), start);
    EXPECT_FALSE(sample.isModified());
}

TEST(ReplaceText, WhatIsRenamedKeepsItsIdAndItsPlace) {
    Sample sample(start);
    const FunctionId function = sample.functionId();
    const BlockId done = sample.block("%done");
    sample.replaceText(with("@f(", "@g(", with("done:", "end:", with("label %done", "label %end"))), "Rename");
    EXPECT_EQ(sample.functionId("g"), function);
    EXPECT_EQ(sample.block("%end", "g"), done);
    EXPECT_EQ(sample.snapshot().annotations().places.at(done), (Place{300, 400}));
}

TEST(ReplaceText, TextThatDoesNotParseIsKeptBesideTheLastModule) {
    Sample sample(start);
    const ValueId sum = sample.value("%sum");
    sample.replaceText(with("add", "ad"), "Paste");
    EXPECT_EQ(sample.text(), with("add", "ad"));
    EXPECT_EQ(sample.problems().at(0).location.line, 3U);
    EXPECT_EQ(sample.value("%sum"), sum);
    EXPECT_NE(sample.refusal(Rename{sum, "total"}), "");
}

TEST(Typing, IsTheTextAtOnceAndARunIsOneStep) {
    Sample sample(start);
    sample.type(with("add", "su"));
    EXPECT_TRUE(sample.isModified());
    sample.readTyped(Diagnostic{.code = Code::Unreadable, .message = "It crashes."});
    EXPECT_EQ(sample.textError().value().message, "It crashes.");
    sample.type(with("add", "sub"));
    sample.markSaved();
    sample.readTyped();
    EXPECT_FALSE(sample.isModified());
    EXPECT_EQ(sample.function().front().front().getOpcode(), llvm::Instruction::Sub);
    EXPECT_EQ(sample.undoCount(), 1U);
    sample.type(with("add", "mul"));
    EXPECT_EQ(sample.undoCount(), 2U);
}

TEST(Typing, ThatIsUnreadHoldsEditsOffAndSurvivesUndo) {
    Sample sample(start);
    sample.type(with("add", "sub"));
    EXPECT_NE(sample.refusal(Rename{sample.value("%sum"), "total"}), "");
    sample.undo();
    EXPECT_EQ(sample.text(), start);
    sample.redo();
    EXPECT_TRUE(sample.hasUnreadText());
    sample.readTyped();
    sample.must(Rename{sample.value("%sum"), "total"});
    EXPECT_NE(sample.text().find("%total = sub"), std::string::npos);
}

} // namespace
} // namespace irloom

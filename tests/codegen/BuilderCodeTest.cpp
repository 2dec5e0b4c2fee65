#include "codegen/common/builder/BuilderCode.h"

#include "tests/support/Sample.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr const char* counting = R"(
declare void @show(i32)
define i32 @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  call void @show(i32 %next)
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %i
})";

/// Or the reason why there is none.
std::string excerptOf(const Sample& sample, const std::vector<ValueId>& ids) {
    std::vector<const llvm::Value*> parts;
    for (const ValueId id : ids)
        parts.push_back(sample.snapshot().find(id));
    llvm::Expected<BuilderCode> code = builderExcerpt(parts);
    return code ? code->text : llvm::toString(code.takeError());
}

TEST(BuilderCode, ABlockReadsAsAPersonWouldWriteIt) {
    const Sample sample(counting);
    EXPECT_THAT(excerptOf(sample, {sample.block("%loop")}), EndsWith(R"(
BasicBlock *loopBB = BasicBlock::Create(context, "loop", fFn);

builder.SetInsertPoint(loopBB);
PHINode *i = builder.CreatePHI(builder.getInt32Ty(), 2, "i");
i->addIncoming(builder.getInt32(0), entryBB);
Value *next = builder.CreateNSWAdd(i, builder.getInt32(1), "next");
builder.CreateCall(showFn, {next});
Value *more = builder.CreateICmpSLT(next, n, "more");
builder.CreateCondBr(more, loopBB, doneBB);

i->addIncoming(next, loopBB);
)"));
}

TEST(BuilderCode, InstructionsComeAloneAndInTheirOwnOrder) {
    const Sample sample(counting);
    EXPECT_EQ(excerptOf(sample, {sample.value("%more"), sample.value("%next")}), R"(builder.SetInsertPoint(loopBB);
Value *next = builder.CreateNSWAdd(i, builder.getInt32(1), "next");
Value *more = builder.CreateICmpSLT(next, n, "more");
)");
}

TEST(BuilderCode, AUseBeforeItsDefinitionIsFilledInAfterwards) {
    const Sample sample("define i8 @f() {\n%a = xor i8 %b, 1\n%b = xor i8 %a, 2\nret i8 %b\n}");
    const std::string code = excerptOf(sample, {sample.functionId()});
    EXPECT_THAT(code, HasSubstr("CreateXor(PoisonValue::get(builder.getInt8Ty()), builder.getInt8(1), \"a\")"));
    EXPECT_THAT(code, EndsWith("cast<Instruction>(a)->setOperand(0, b);\n"));
}

TEST(BuilderCode, WhatItCannotExpressIsRefusedByName) {
    const Sample argument("declare void @llvm.thing(metadata)\n"
                          "define void @f() {\ncall void @llvm.thing(metadata !DIExpression())\nret void\n}");
    EXPECT_EQ(excerptOf(argument, {argument.functionId()}),
              "Builder code cannot express debug info as the argument of a call, in @f.");
    const Sample deep("@g = external global " + std::string(130, '{') + "i8" + std::string(130, '}'));
    EXPECT_THAT(excerptOf(deep, {deep.global("g")}), HasSubstr("nested more than 120 deep"));
}

TEST(BuilderCode, ALongChainOfMetadataIsNoNesting) {
    std::string text = "@g = global i8 0, !chain !20000\n!0 = !{}\n";
    for (int link = 1; link <= 20000; ++link)
        text += "!" + std::to_string(link) + " = !{!" + std::to_string(link - 1) + "}\n";
    const Sample sample(text);
    EXPECT_THAT(excerptOf(sample, {sample.global("g")}), EndsWith("gVar->addMetadata(chainKindId, *node_20001);\n"));
}

TEST(BuilderCode, AnExcerptOfAHugeFunctionSaysWhatItLeavesOut) {
    std::string text = "define void @f() {\n";
    for (int line = 0; line < 2500; ++line)
        text += "fence acquire\n";
    const Sample sample(text + "ret void\n}");
    const std::string excerpt = excerptOf(sample, {sample.functionId()});
    EXPECT_THAT(excerpt, HasSubstr("// ... and 501 more instructions."));
    EXPECT_THAT(excerpt, Not(HasSubstr("CreateRetVoid")));
    EXPECT_THAT(llvm::cantFail(builderProgram(sample.snapshot().module())).text, HasSubstr("CreateRetVoid"));
}

} // namespace
} // namespace irloom

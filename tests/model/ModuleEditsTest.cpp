#include "model/edits/module/BodyEdits.h"
#include "model/edits/module/FunctionProperties.h"
#include "model/edits/module/Linkage.h"
#include "model/edits/module/SetTarget.h"
#include "model/edits/module/StructEdits.h"
#include "model/edits/module/VariableEdits.h"
#include "model/text/Fragments.h"
#include "model/text/TextFile.h"
#include "tests/support/Sample.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(ModuleEdits, ALocalLinkageDropsVisibilityAndUndoBringsItBack) {
    Sample sample("define hidden void @f() {\n  ret void\n}\ndeclare void @g()\n");
    sample.must(SetCollector{sample.functionId(), "erlang"});
    sample.must(SetLinkage{sample.functionId(), llvm::GlobalValue::InternalLinkage});
    EXPECT_THAT(sample.text(), HasSubstr("define internal void @f() gc \"erlang\""));
    sample.must(SetLinkage{sample.functionId(), llvm::GlobalValue::ExternalLinkage});
    EXPECT_THAT(sample.text(), HasSubstr("define void @f()"));
    EXPECT_THAT(sample.refusal(SetLinkage{sample.functionId("g"), llvm::GlobalValue::InternalLinkage}),
                HasSubstr("@g cannot have internal linkage"));
}

TEST(ModuleEdits, EveryFunctionCanBeDuplicatedAndLoseItsBody) {
    for (const char* name : {"every-opcode", "debug-info"}) {
        Sample sample(llvm::cantFail(readFile(QString(IRLOOM_FIXTURES "/%1.ll").arg(name))));
        for (const llvm::Function* function : llvm::to_vector(llvm::make_pointer_range(sample.snapshot().module()))) {
            if (function->empty())
                continue;
            const auto copy = sample.must(DuplicateFunction{sample.snapshot().idOf(function)}).as<FunctionId>();
            EXPECT_EQ(sample.snapshot().find(copy)->getInstructionCount(), function->getInstructionCount());
            EXPECT_FALSE(hasErrors(sample.problems())) << sample.problems().front().message;
            sample.must(RemoveBody{copy});
            EXPECT_FALSE(hasErrors(sample.problems())) << sample.problems().front().message;
        }
    }
}

TEST(ModuleEdits, ADeclarationKeepsNothingThatOnlyADefinitionCanHave) {
    Sample sample("$f = comdat any\ndefine linkonce_odr void @f() comdat personality ptr @p {\n  ret void\n}\n"
                  "declare i32 @p(...)\n");
    sample.must(RemoveBody{sample.functionId()});
    EXPECT_THAT(sample.text(), HasSubstr("declare void @f()\n"));
    sample.must(AddBody{sample.functionId()});
    EXPECT_THAT(sample.text(), HasSubstr("define void @f() {\nentry:"));
}

TEST(ModuleEdits, AStringKeepsItsLengthAndItsClosingZeroOrTheLackOfOne) {
    Sample sample("@c = constant [3 x i8] c\"ab\\00\"\n@raw = constant [2 x i8] c\"ab\"\n");
    for (const llvm::GlobalVariable& variable : sample.snapshot().module().globals()) {
        EXPECT_EQ(stringIn(variable), "ab");
        sample.must(rewording(sample.snapshot(), variable, "four"));
    }
    EXPECT_EQ(sample.text().substr(sample.text().find("@c")),
              "@c = constant [5 x i8] c\"four\\00\"\n@raw = constant [4 x i8] c\"four\"\n");
}

TEST(ModuleEdits, AStructIsRenamedWithItsCommentAndDeletedOnlyWhenUnused) {
    Sample sample(
        "; a pair\n%P = type { i8, i8 }\n%Q = type { [2 x %P] }\n%R = type { i8 }\n@r = global %R { i8 1 }\n");
    sample.must(RenameStruct{"P", "Pair"});
    EXPECT_THAT(sample.text(), HasSubstr("%Q = type { [2 x %Pair] }"));
    EXPECT_THAT(sample.text(), HasSubstr("; a pair\n%Pair = type"));
    EXPECT_THAT(sample.refusal(DeleteStruct{"Pair"}), HasSubstr("%Q has a field"));
    EXPECT_THAT(sample.refusal(DeleteStruct{"R"}), HasSubstr("in use"));
    sample.must(DeleteStruct{"Q"});
    EXPECT_THAT(sample.text(), Not(HasSubstr("%Q")));
    sample.must(AddStruct{"Q"});
    EXPECT_THAT(sample.text(), HasSubstr("%Q = type opaque"));
    EXPECT_THAT(llvm::toString(textWithBody(sample.snapshot(), "R", nullptr).takeError()), HasSubstr("would be wrong"));
}

TEST(ModuleEdits, ABadTargetIsRefused) {
    Sample sample;
    EXPECT_THAT(sample.refusal(SetTarget{"a\"b", ""}), HasSubstr("A triple is"));
    EXPECT_THAT(sample.refusal(SetTarget{"", "p:7"}), HasSubstr("not a data layout"));
}

TEST(Attributes, AreReadIntoTheModulesContextOrRefused) {
    const Sample sample("%S = type { i32 }\n");
    llvm::Type* pointer = llvm::PointerType::getUnqual(sample.snapshot().context());
    const auto read = [&](const char* text, llvm::Type* type) {
        auto parsed = parseAttributes(sample.snapshot(), text, type);
        return parsed ? parsed->getAsString() : "refused: " + llvm::toString(parsed.takeError());
    };
    for (const char* text : {"noundef byval(%S) align 8", "captures(none) initializes((0, 4))", ""})
        EXPECT_EQ(read(text, pointer), text);
    EXPECT_EQ(read(R"(nounwind memory(argmem: read) "a"="b")", nullptr), R"(nounwind memory(argmem: read) "a"="b")");
    for (const char* text : {"zeroext", "byval(%T)", "nounwind", "null, ptr", "null) ;", "wrong"})
        EXPECT_THAT(read(text, pointer), HasSubstr("refused")) << text;
    for (const char* text : {"ret void", "#0", "noundef", "align 4", "[ \"x\"() ]"})
        EXPECT_THAT(read(text, nullptr), HasSubstr("refused")) << text;
}

} // namespace
} // namespace irloom

#include "model/glossary/Glossary.h"

#include "model/catalogue/Catalogue.h"
#include "model/catalogue/FlagTable.h"
#include "model/glossary/Terms.h"
#include "tests/support/Sample.h"

#include <llvm/IR/Intrinsics.h>

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;

/// Of the word after the `^`.
std::string explained(const QString& marked, const Snapshot* snapshot = nullptr) {
    return explainWord(QString(marked).remove('^'), marked.indexOf('^'), snapshot).toStdString();
}

TEST(Glossary, KnowsEveryOpcodeFlagAttributeMetadataKindAndIntrinsic) {
    for (const OpcodeInfo& info : catalogue())
        EXPECT_NE(explained("^" + QString::fromUtf8(info.name().data(), std::ssize(info.name()))), "") << info.name();
    for (const FlagInfo& flag : allFlags())
        EXPECT_NE(explained("^" + QString::fromUtf8(flag.name.data(), std::ssize(flag.name))), "") << flag.name;
    for (unsigned kind = llvm::Attribute::None + 1; kind < llvm::Attribute::EndAttrKinds; ++kind) {
        const std::string name =
            llvm::Attribute::getNameFromAttrKind(static_cast<llvm::Attribute::AttrKind>(kind)).str();
        EXPECT_NE(explained(QString::fromStdString("^" + name)), "") << name;
    }
    llvm::SmallVector<llvm::StringRef> kinds;
    const llvm::LLVMContext context;
    context.getMDKindNames(kinds);
    for (const llvm::StringRef kind : kinds)
        EXPECT_NE(explained(QString::fromStdString("^!" + kind.str())), "") << kind.str();
    for (llvm::Intrinsic::ID id = 1; id < llvm::Intrinsic::num_intrinsics; ++id)
        EXPECT_NE(meaningOfIntrinsic(llvm::Intrinsic::getBaseName(id)), "") << llvm::Intrinsic::getBaseName(id).str();
}

TEST(Glossary, AWordMeansWhatItsPlaceSays) {
    EXPECT_EQ(explained("%c = icmp samesign ^ult i8 %a, 1"), "ult: Tests for: unsigned <.");
    EXPECT_EQ(explained("%c = fcmp ^ult float %a, 1.0"), "ult: Tests for: <, or NaN.");
    EXPECT_THAT(explained("cmpxchg ^weak ptr %p"), HasSubstr("May fail"));
    EXPECT_THAT(explained("define ^weak void @f()"), HasSubstr("one copy is kept"));
    EXPECT_THAT(explained("atomicrmw ^add ptr %p"), HasSubstr("its new value"));
    EXPECT_THAT(explained("%é = call i8 ^@llvm.sadd.sat.i8(i8 1)"), HasSubstr("end of the range"));
    EXPECT_EQ(explained("; ^add"), "");
    EXPECT_EQ(explained("%x = add i8 ^%nsw, 1"), "");
    EXPECT_EQ(explained("call void ^@llvm.no.such()"), "");
}

TEST(Glossary, AGroupListsItsAttributes) {
    const Sample sample("declare void @f() #7\nattributes #7 = { cold memory(read) \"frame-pointer\"=\"all\" }\n");
    const QStringList lines = QString::fromStdString(explained("call void @f() ^#7", &sample.snapshot())).split('\n');
    ASSERT_EQ(lines.size(), 3);
    EXPECT_TRUE(lines[0].startsWith("cold: ") && lines[1].startsWith("memory: ") &&
                lines[2].startsWith("frame-pointer: "));
}

} // namespace
} // namespace irloom

#include "model/listing/Demangle.h"

#include "model/document/Selection.h"
#include "model/listing/CallListing.h"
#include "model/listing/Lister.h"
#include "model/listing/ShortNames.h"
#include "model/query/FindFunction.h"
#include "tests/support/Sample.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

std::string briefOf(llvm::StringRef symbol) {
    return sourceNameOf(symbol).brief.toStdString();
}

TEST(Demangling, KnowsCppAndBothFormsOfRust) {
    EXPECT_EQ(sourceNameOf("_ZN4calc6medianEiii").full, "calc::median(int, int, int)");
    EXPECT_EQ(briefOf("_ZN4calc3maxIiEET_S1_S1_"), "calc::max<int>");
    EXPECT_EQ(briefOf("_ZTV5Shape"), "vtable for Shape");
    EXPECT_EQ(briefOf("?median@calc@@YAHHHH@Z"), "calc::median");
    EXPECT_EQ(briefOf("_ZN4calc6median17h0123456789abcdefE"), "calc::median");
    EXPECT_EQ(briefOf("_ZN48_$LT$calc..Sum$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE"),
              "<calc::Sum as core::fmt::Display>::fmt");
    EXPECT_EQ(briefOf("_RNvCs1234_4calc6median"), "calc::median");
    for (const char* plain : {"main", "_start", "_Z", "_ZN4calc", "?", "_Reset"})
        EXPECT_EQ(briefOf(plain), "") << plain;
}

TEST(Demangling, ANameThatWouldGrowWithoutBoundStaysMangled) {
    std::string symbol = "_Z1f1pIiiE";
    for (const char part : std::string_view("0123456789ABCDEFGHIJKLMNOPQRSTUVWXY"))
        symbol += sentence("S_IS{0}_S{0}_S{0}_E", part);
    EXPECT_EQ(briefOf(symbol.substr(0, 62)), "f");
    EXPECT_EQ(briefOf(symbol), "");
}

TEST(Demangling, ASentenceOrAssemblyKeepsAllElse) {
    EXPECT_EQ(assemblyWithSourceNames("  callq _ZN4calc6medianEiii@PLT"), "  callq calc::median@PLT");
    EXPECT_EQ(assemblyWithSourceNames("  .asciz \"_Z3fooi\""), "  .asciz \"_Z3fooi\"");
    EXPECT_EQ(withSourceNames("@main calls @_ZN4calc6medianEiii. So does @_start."),
              "@main calls @calc::median. So does @_start.");
}

const std::string overloaded = R"(
define i32 @_ZN4calc6medianEiii(i32 %a, i32 %b, i32 %c) { ret i32 1 }
define i32 @_Z3fooi(i32 %a) { ret i32 2 }
define i32 @_Z3food(double %a) { ret i32 3 }
define i32 @_ZN4calc3maxIiEET_S1_S1_(i32 %a, i32 %b) {
  %r = call i32 @_Z3fooi(i32 %a)
  ret i32 %r
}
)";

TEST(Demangling, AFunctionIsFoundByItsSourceNameUnlessThatIsAmbiguous) {
    const Sample sample(overloaded);
    const auto found = [&](llvm::StringRef name) {
        auto function = findDefinition(sample.snapshot().module(), name, "run");
        return function ? (*function)->getName().str() : llvm::toString(function.takeError());
    };
    EXPECT_EQ(found("calc::median"), "_ZN4calc6medianEiii");
    EXPECT_EQ(found("@calc::median(int,int, int)"), "_ZN4calc6medianEiii");
    EXPECT_EQ(found("calc::max"), "_ZN4calc3maxIiEET_S1_S1_");
    EXPECT_EQ(found("calc::max<int>(int, int)"), "_ZN4calc3maxIiEET_S1_S1_");
    EXPECT_EQ(found("foo(double)"), "_Z3food");
    EXPECT_THAT(found("foo"), testing::HasSubstr("foo(int) is @_Z3fooi; foo(double) is @_Z3food"));
    EXPECT_THAT(found("@median"), testing::HasSubstr("There is no function"));
}

TEST(Demangling, AUniqueTailOfANameWillDoAndAMissListsTheNearestFirst) {
    std::string text;
    for (const char* symbol : {"_ZN1r4main17h0123456789abcdefE", "_ZN1r4calc6median17h0123456789abcdefE",
                               "_ZN1r4stat6median17h0123456789abcdefE", "_ZN1r4calc3gcdEii", "_ZN4calc3gcdEii",
                               "_ZNKSt6vectorIiSaIiEE4sizeEv"})
        text += sentence("define void @{0}() {{ ret void }\n", symbol);
    const Sample sample(text);
    const auto found = [&](llvm::StringRef name) {
        auto function = findDefinition(sample.snapshot().module(), name, "run");
        return function ? demangledName(**function).toStdString() : llvm::toString(function.takeError());
    };
    EXPECT_EQ(found("calc::median"), "r::calc::median");
    EXPECT_EQ(found("calc::gcd"), "calc::gcd(int, int)");
    EXPECT_THAT(found("vector::size"), testing::EndsWith("::size() const"));
    EXPECT_THAT(found("median"), testing::ContainsRegex("names 2 functions.*r::calc::median.*r::stat::median"));
    EXPECT_THAT(found("alc::median"), testing::HasSubstr("defines r::calc::median, r::stat::median, r::main"));
    EXPECT_THAT(found("szie"), testing::HasSubstr("defines std::vector"));
}

TEST(Demangling, ACalleeIsNamedOnItsLineOrAboveIt) {
    const Sample sample(overloaded);
    const auto rows = [&](Detail detail) {
        return listFunction(sample.snapshot(), sample.functionId("_ZN4calc3maxIiEET_S1_S1_"), detail)
            .blocks[0]
            .lines[0]
            .rows;
    };
    EXPECT_EQ(rows(Detail::Folded).at(0).text, "%r = call i32 @foo(i32 %a)");
    EXPECT_EQ(rows(Detail::Full).at(0).text, "; foo(int)");
    EXPECT_EQ(rows(Detail::Full).at(1).text, "%r = call i32 @_Z3fooi(i32 %a)");
}

TEST(Demangling, RustOpensOnItsAuthorsMain) {
    const Sample sample(
        "declare void @start(ptr)\ndefine void @main() {\n call void @start(ptr @_RNvC4calc4main)\n ret void\n}\n"
        "define void @_RNvC4calc4main() { ret void }\n");
    EXPECT_EQ(firstDefinition(sample.snapshot()), sample.functionId("_RNvC4calc4main"));
}

const std::vector<llvm::StringRef> library{
    "_ZNKSt6vectorIiSaIiEE4sizeEv",
    "_ZNSt6vectorIiSaIiEED2Ev",
    "_ZNSt6vectorIiSaIiEED1Ev",
    "_ZNSt6vectorIiSaIiEEixEm",
    "_ZNKSt6vectorIiSaIiEEltERKS1_",
    "_ZNK4calc2Sq4areaEv",
    "_ZNK4calc6Circle4areaEv",
    "_ZN4calc4meanEi",
    "_ZN4calc4meanEd",
    "_ZN4core9panicking11panic_const23panic_const_rem_by_zero17h0123456789abcdefE"};

TEST(Demangling, AShortNameKeepsWhatTellsItApart) {
    ShortNames names;
    names.setSymbols(library);
    QStringList brief;
    for (const llvm::StringRef symbol : library)
        brief << names.within(symbol, 11);
    EXPECT_EQ(brief.join(' ').toStdString(),
              "size ~vector() ~vector() operator[] operator< Sq::area Circ…::area mean(int) mean(doubl… panic_cons…");
    EXPECT_EQ(names.within(library[0], 30), "std::vector::size() const");
    EXPECT_EQ(names.within(library[0], 99), sourceNameOf(library[0]).full);
    EXPECT_EQ(names.within("main", 11), "");
}

TEST(Demangling, TheCallGraphHasAHeadingForEachFunctionAndBreaksNoWord) {
    std::string declarations;
    std::string calls;
    for (const llvm::StringRef symbol : library) {
        declarations += sentence("declare void @{0}()\n", symbol);
        calls += sentence("  call void @{0}()\n", symbol);
    }
    const Sample sample(declarations + "define void @main() {\n" + calls + "  ret void\n}\n");
    const FunctionListing graph = listCalls(sample.snapshot(), {sample.functionId("main")}).graph;
    std::set<QString> headings;
    for (const BlockListing& block : graph.blocks)
        headings.insert(block.name);
    EXPECT_EQ(headings.size(), library.size() + 1);
    EXPECT_EQ(graph.blocks.back().name, "panic_const_rem_by_zero");
    EXPECT_EQ(graph.blocks.back().lines[0].rows[1].text, "panic_const_rem_by_zero");
}

} // namespace
} // namespace irloom

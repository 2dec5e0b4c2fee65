#include "codegen/worker/prove/Isolation.h"

#include "tests/codegen/prove/Decide.h"

#include <unistd.h>

#include <csignal>

namespace irloom {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* wrongFlag = R"(
define i8 @src(i8 %x) {
  %r = add i8 %x, 1
  ret i8 %r
}
define i8 @tgt(i8 %x) {
  %r = add nsw i8 %x, 1
  ret i8 %r
})";

/// The prover asks where the atomic is, which lets a test decide what becomes of it.
constexpr const char* unmodelled = R"(
define i8 @src(ptr %p) {
  %r = atomicrmw add ptr %p, i8 0 seq_cst
  ret i8 %r
}
define i8 @tgt(ptr %p) {
  ret i8 0
})";

Proof proofThatMeets(void (*fate)()) {
    const ParsedPair pair(unmodelled);
    return prove::decideInIsolation({pair.source(), pair.target(), 100ms, [fate](const llvm::Value&) {
                                         fate();
                                         return Location();
                                     }});
}

TEST(IsolatedProof, GivesTheCounterexampleThatTheProverFinds) {
    const ParsedPair pair(wrongFlag);
    const Proof proof = prove::decideInIsolation({pair.source(), pair.target(), 10s});
    EXPECT_EQ(proof.verdict, ProofVerdict::Refuted);
    EXPECT_THAT(proof.arguments, testing::ElementsAre("127"));
}

TEST(IsolatedProof, ThatHeedsNoLimitIsUnknown) {
    const Proof proof = proofThatMeets([] { pause(); });
    EXPECT_EQ(proof.verdict, ProofVerdict::Unknown);
    EXPECT_EQ(proof.target, "@tgt");
    EXPECT_THAT(proof.message, HasSubstr("within its budget"));
}

TEST(IsolatedProof, ThatDiesSaysHowAndSparesTheNext) {
    const Proof killed = proofThatMeets([] { std::raise(SIGKILL); });
    EXPECT_EQ(killed.verdict, ProofVerdict::Unknown);
    EXPECT_THAT(killed.message, HasSubstr("The prover crashed (SIGKILL"));
    EXPECT_THAT(proofThatMeets([] { std::_Exit(0); }).message, HasSubstr("more memory"));
    EXPECT_THAT(proofThatMeets([] {}).message, HasSubstr("does not model atomics"));
}

TEST(IsolatedProof, AsksThisProcessWhomToTrust) {
    constexpr const char* text = R"(
define void @helper() {
  fence seq_cst
  ret void
}
define i8 @src(i8 %x) {
  call void @helper()
  ret i8 %x
})";
    const ParsedPair before(text);
    const ParsedPair after(text);
    for (const bool isTrusted : {false, true}) {
        std::vector<std::string> asked;
        const auto trusts = [&](const std::string& callee) {
            asked.push_back(callee);
            return isTrusted;
        };
        const Proof proof = prove::decideInIsolation({before.source(), after.source(), 10s, {}, trusts});
        EXPECT_THAT(asked, testing::ElementsAre("@helper"));
        EXPECT_EQ(proof.verdict, isTrusted ? ProofVerdict::Proved : ProofVerdict::Unknown);
    }
}

TEST(IsolatedProof, HearsOfEachBoundOnTheWay) {
    const ParsedPair pair(R"(
define i32 @src(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %i
}
define i32 @tgt(i32 %n) {
  ret i32 %n
})");
    std::vector<std::optional<unsigned>> bounds;
    const auto reached = [&](const Proof& each) { bounds.push_back(each.bound); };
    const Proof proof = prove::decide({pair.source(), pair.target(), 1s, {}, {}, reached});
    ASSERT_EQ(proof.verdict, ProofVerdict::Bounded);
    ASSERT_GE(bounds.size(), 2U);
    EXPECT_EQ(bounds.front(), 1U);
    EXPECT_EQ(bounds.back(), proof.bound);
}

} // namespace
} // namespace irloom

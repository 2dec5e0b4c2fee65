#include "views/editor/Scheduler.h"

#include "model/edits/code/SetDirectives.h"

#include <QTest>
#include <QWidget>

#include <gtest/gtest.h>

namespace irloom {

namespace {

class Scheduling : public testing::Test {
protected:
    Scheduling() { document.load("define void @f() {\n  ret void\n}\n"); }

    Subscription::Terms counted(Subscription::Terms terms = {}) {
        terms.outdated = [this] { ++outdated; };
        terms.start = [this] { ++started; };
        return terms;
    }
    bool starts(int count) const {
        return QTest::qWaitFor([&] { return started >= count; }) && started == count;
    }
    void annotate(const std::string& title) {
        llvm::cantFail(document.apply(SetDirectives{"Title", {"title " + title}}));
    }

    Document document;
    Scheduler scheduler{document};
    int started = 0;
    int outdated = 0;
};

TEST_F(Scheduling, ManyChangesOutdateAtOnceAndStartOnce) {
    const Subscription work(scheduler, counted());
    ASSERT_TRUE(starts(1));
    annotate("a");
    annotate("b");
    EXPECT_FALSE(work.isCurrent());
    EXPECT_EQ(outdated, 1);
    EXPECT_EQ(started, 1);
    EXPECT_TRUE(starts(2));
    EXPECT_TRUE(work.isOfThisText());
}

TEST_F(Scheduling, ACommentLeavesWorkOnTheCodeButMovesItsLines) {
    const Subscription work(scheduler, counted({.isOutdatedBy = Subscription::changesCode}));
    ASSERT_TRUE(starts(1));
    annotate("a");
    EXPECT_TRUE(work.isCurrent());
    EXPECT_FALSE(work.isOfThisText());
}

TEST_F(Scheduling, WorkWaitsUntilTypedTextIsRead) {
    const Subscription work(scheduler, counted({.isOutdatedBy = Subscription::changesCode}));
    ASSERT_TRUE(starts(1));
    document.type("declare void @g()");
    QCoreApplication::processEvents();
    EXPECT_FALSE(work.isCurrent());
    document.readTyped();
    EXPECT_TRUE(starts(2));
}

TEST_F(Scheduling, WorkWaitsUntilItsPaneIsInSight) {
    QWidget pane;
    const Subscription hidden(scheduler, counted({.pane = &pane}));
    const Subscription other(scheduler, counted());
    ASSERT_TRUE(starts(1));
    EXPECT_FALSE(hidden.isCurrent());
    pane.show();
    EXPECT_TRUE(starts(2));
}

} // namespace

} // namespace irloom

#include "tests/cli/CliFixture.h"

#include <QJsonArray>

namespace irloom {

namespace {

class ExplainCommandTest : public CliFixture {
protected:
    Finished explain(const QStringList& more) const {
        return irloom(QStringList{"explain", "-", "--function", "f", "--algorithm"} + more,
                      "; mine\ndefine i32 @f(i32 %n) {\nentry:\n  %idle = mul i32 %n, 2\n  br label %middle\nmiddle:\n "
                      " br label %exit\nexit:\n  ret   i32 %n\n}\n");
    }
};

TEST_F(ExplainCommandTest, PrintsThePseudocodeAndASentenceForEachStep) {
    const Finished result = explain({"dominators"});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, testing::HasSubstr("  6  until work is empty\n"));
    EXPECT_THAT(result.out, testing::HasSubstr("middle is the closest, so it is the parent of exit"));
}

TEST_F(ExplainCommandTest, TheOrderChangesTheVisitsAndNotTheResult) {
    const QJsonObject best = explain({"liveness", "--json"}).json()["result"].toObject();
    const QJsonObject worst = explain({"liveness", "--json", "--order", "text"}).json()["result"].toObject();
    EXPECT_EQ(best["live_in"], worst["live_in"]);
    EXPECT_EQ(best["visits"].toInt(), 3);
    EXPECT_GT(worst["visits"].toInt(), 3);
}

TEST_F(ExplainCommandTest, WritesTheChangedTextOrAPageForEachStep) {
    EXPECT_EQ(explain({"dead-code", "-o", "out.ll"}).status, 0);
    EXPECT_EQ(read("out.ll"), "; mine\ndefine i32 @f(i32 %n) {\nentry:\n  br label %middle\nmiddle:\n  br label "
                              "%exit\nexit:\n  ret   i32 %n\n}\n");
    const QJsonObject json = explain({"colouring", "--registers", "1", "--json", "-o", "out.pdf"}).json();
    EXPECT_EQ(json["result"]["spilled"].toArray().size(), 1);
    EXPECT_EQ(QByteArray::fromStdString(read("out.pdf")).count("/MediaBox [0 0 960"), json["steps"].toArray().size());
}

TEST_F(ExplainCommandTest, RefusesOptionsThatDoNotApply) {
    for (const QStringList& more : {QStringList{"liveness", "-o", "out.ll"},
                                    {"ssa", "-o", "out.png"},
                                    {"ssa", "--registers", "2"},
                                    {"ssa", "--order", "text"},
                                    {"colouring", "--registers", "0"},
                                    {"sorting"}})
        EXPECT_EQ(explain(more).status, 2) << more.join(' ').toStdString();
    EXPECT_EQ(read("out.ll"), "(absent)");
}

} // namespace

} // namespace irloom

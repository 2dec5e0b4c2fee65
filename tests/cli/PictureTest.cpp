#include "tests/cli/CliFixture.h"

#include <QXmlStreamReader>

namespace irloom {
namespace {

using testing::HasSubstr;

class Pictures : public CliFixture {
protected:
    /// It does not verify, and its names and comments look like markup.
    void SetUp() override {
        write("in.ll", "define void @\"<f>\"(i1 %c) {\n\"<b>&\\22\":\n  br i1 %c, label %end, label %end ; \x01 <!--\n"
                       "end:\n  %x = add i32 %x, 1\n  ret void\n}\n");
    }

    std::string exported(const QString& name) const {
        const Finished finished = irloom({"export", "in.ll", "-o", name});
        EXPECT_EQ(finished.status, 0) << finished.err;
        return read(name);
    }
};

TEST_F(Pictures, SvgIsWellFormedAndHoldsTheNamesAsText) {
    QXmlStreamReader reader(QByteArray::fromStdString(exported("out.svg")));
    QString text;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::Characters)
            text += reader.text();
    }
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    EXPECT_THAT(text.toStdString(), HasSubstr(R"("<b>&\22")"));
}

TEST_F(Pictures, JsonHasAnEdgeForEachSuccessor) {
    const QJsonObject graph = Finished{.out = exported("out.json")}.json();
    EXPECT_EQ(graph["blocks"][1]["name"].toString(), "end");
    EXPECT_EQ(graph["edges"].toArray().size(), 2);
    EXPECT_GT(graph["blocks"][1]["y"].toDouble(), graph["blocks"][0]["height"].toDouble());
}

TEST_F(Pictures, TheOtherFormatsAreWhatTheyClaim) {
    EXPECT_THAT(exported("out.PNG"), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(exported("out.pdf"), testing::StartsWith("%PDF"));
    EXPECT_THAT(exported("out.dot"),
                testing::AllOf(HasSubstr(R"("\"<b>&amp;\\22\":\l")"), HasSubstr(R"(b0 -> b1 [label="F"])")));
}

TEST_F(Pictures, AMissingFunctionIsNamedAndNothingIsWritten) {
    const Finished finished = irloom({"export", "in.ll", "--function", "g", "-o", "out.svg"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("no function @g"));
    EXPECT_EQ(read("out.svg"), "(absent)");
}

} // namespace
} // namespace irloom

#include "tests/cli/CliFixture.h"
#include "tests/support/PassSamples.h"

namespace irloom {

namespace {

using testing::HasSubstr;

class PluginsAndOptions : public CliFixture {
protected:
    Finished withPlugin(const QString& file, const QString& pipeline) const {
        QFile::copy(IRLOOM_SAMPLE_PLUGIN, path(file));
        return passes({"--plugin", file, "--pipeline", pipeline, "--json", "-o", "out.ll"});
    }
    Finished passes(const QStringList& arguments, const QByteArray& module = sumInMemory) const {
        return irloom(QStringList{"passes", "-"} + arguments, module);
    }
};

TEST_F(PluginsAndOptions, APluginsPassIsAStepAmongLlvmsOwn) {
    const Finished done = withPlugin("mine.so", "globaldce,return-seven,mem2reg");
    ASSERT_EQ(done.status, 0) << done.err;
    EXPECT_EQ(done.json()["steps"][1]["pass"], "return-seven");
    EXPECT_EQ(done.json()["printed"], "visiting sum\n");
    EXPECT_THAT(read("out.ll"), HasSubstr("ret i32 7"));
}

TEST_F(PluginsAndOptions, APluginThatCrashesIsNamedAndHarmsNothing) {
    write("out.ll", "mine");
    for (const auto& [file, words] :
         {std::pair{"on-load.so", "The plugin on-load.so failed while it was loaded: it crashed"},
          {"on-register.so", "The plugin on-register.so failed while it registered"},
          {"mine.so", "last words\n<stdin>: error: The pass give-up of the plugin mine.so failed on @sum"}}) {
        const Finished done = withPlugin(file, "give-up");
        EXPECT_EQ(done.status, 1);
        EXPECT_THAT(done.err, HasSubstr(words));
    }
    EXPECT_EQ(read("out.ll"), "mine");
}

TEST_F(PluginsAndOptions, WhatIsNoPluginIsRefused) {
    write("text.so", "no library");
    for (const char* file : {"text.so", "absent.so", "libm.so.6"}) {
        const Finished done = passes({"--plugin", file, "--pipeline", "dce"});
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr(std::string("The plugin ") + file + " cannot be loaded"));
    }
}

TEST_F(PluginsAndOptions, NeitherAFileNorAnOptionLoadsCode) {
    QFile::copy(IRLOOM_SAMPLE_PLUGIN, path("on-load.so"));
    const QByteArray library = path("on-load.so").toUtf8();
    write("flags", "-load=" + library);
    for (const QByteArray& option : {"-load=" + library, "--load-pass-plugin=" + library, QByteArray("@flags")})
        EXPECT_EQ(passes({"--option=" + option, "--pipeline", "dce"}).status, 2) << option.data();
    const QByteArray asks = "; irloom: plugin " + library + "\n; irloom: link " + library + "\n" + signedOverflow;
    EXPECT_THAT(passes({"--pipeline", "return-seven"}, asks).err, HasSubstr("There is no pass named 'return-seven'"));
}

TEST_F(PluginsAndOptions, AnOptionReachesThePassesOrIsAClearError) {
    const auto inlined = [this](const QString& option) {
        return passes({"--pipeline", "inline", "--option=" + option, "-o", "-"}, signedOverflow);
    };
    EXPECT_THAT(inlined("-inline-threshold=100").out, testing::Not(HasSubstr("call i32 @same")));
    EXPECT_THAT(inlined("-inline-threshold=-1000").out, HasSubstr("call i32 @same"));
    EXPECT_THAT(inlined("-print-after=inline").err, HasSubstr("IR Dump After"));
    for (const auto& [option, words] :
         {std::pair{"-inline-treshold=1", "no option -inline-treshold. Did you mean -inline-threshold"},
          {"-inline-threshold=many", "does not take the value 'many'"},
          {"-inline-threshold", "needs a value"}}) {
        const Finished done = inlined(option);
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr(words));
    }
}

TEST_F(PluginsAndOptions, WhatAPassPrintsIsShownAndARemarkHasItsLine) {
    EXPECT_THAT(passes({"--pipeline", "print<domtree>"}).out, HasSubstr("DominatorTree for function: sum"));
    const QJsonObject json = passes({"--pipeline", "inline,print<domtree>", "--json"}, signedOverflow).json();
    EXPECT_TRUE(json["printed"].toString().contains("DominatorTree for function: grows"));
    EXPECT_EQ(json["steps"][0]["remarks"][0]["line"], 3);
}

TEST_F(PluginsAndOptions, NamesAreDemangledOnlyInText) {
    const QByteArray module = "define void @_ZN4calc4meanEi(i32 %n) {\n  %a = add i32 %n, 1\n  ret void\n}\n";
    EXPECT_THAT(passes({"--pipeline", "dce"}, module).out, HasSubstr(" calc::mean(int)\n"));
    EXPECT_EQ(passes({"--pipeline", "dce", "--json"}, module).json()["steps"][0]["function"], "_ZN4calc4meanEi");
}

} // namespace

} // namespace irloom

#include "app/files/KnownFiles.h"
#include "tests/gui/WindowFixture.h"
#include "views/text/CodeView.h"

#include <QApplication>
#include <QLabel>
#include <QProcess>
#include <QTextBlock>

namespace irloom {
namespace {

const std::string returnsOne = "define i32 @f() {\nentry:\n  ret i32 1\n}\n";
const std::string returnsTwo = "define i32 @f() {\nentry:\n  ret i32 2\n}\n";
const std::string twice = "int twice(int n) {\n    int sum = n + n;\n    return sum;\n}\n";

using Disk = WindowFixture;

TEST_F(Disk, AnUneditedFileReloadsEachTimeItIsReplaced) {
    openText(returnsOne);
    for (const std::string& text : {returnsTwo, returnsOne}) {
        writeFile("sample.ll", text);
        waitUntil([&] { return ir() == text; });
    }
    EXPECT_FALSE(tab().document().isModified());
}

TEST_F(Disk, AnEditedFileIsReloadedOnlyWhenTheUserSaysSo) {
    openText(returnsOne);
    clickTool("+ Block");
    writeFile("sample.ll", returnsTwo);
    waitUntil([&] { return tab().banner().isVisible(); });
    EXPECT_THAT(ir(), HasSubstr("block:"));
    click("bannerAction");
    waitUntil([&] { return ir() == returnsTwo; });
}

TEST_F(Disk, ADeletedFileCountsAsUnsaved) {
    openText(returnsOne);
    QFile::remove(pathOf("sample.ll"));
    waitUntil([&] { return tab().document().isModified(); });
    EXPECT_THAT(find<QLabel>("bannerText").text().toStdString(), HasSubstr("gone from the disk"));
}

TEST_F(Disk, CSourceIsLinkedBothWaysAndReloads) {
    openText(twice, "twice.c");
    EXPECT_THAT(ir(),
                testing::AllOf(HasSubstr("%sum = alloca"), Not(HasSubstr("optnone")), Not(HasSubstr("noinline"))));
    auto& source = find<CodeView>("sourceCode");
    user.click(at().line("ret"));
    EXPECT_EQ(source.currentLine(), 3);
    user.click(source.viewport()->mapToGlobal(
        source.cursorRect(QTextCursor(source.document()->findBlockByNumber(1))).center() + QPoint(30, 0)));
    EXPECT_TRUE(tab().editor().selection().contains(at().lineId("add nsw")));
    EXPECT_FALSE(tab().editor().selection().contains(at().lineId("ret")));

    writeFile("twice.c", "int twice(int n) { return m; }");
    waitUntil([&] { return !tab().canvas().view().notice().isEmpty(); });
    EXPECT_EQ(find<QListWidget>("clangMessages").item(0)->text(), "Line 1: use of undeclared identifier 'm'");
    writeFile("twice.c", "int twice(int n) { return n * 2; }");
    click("reloadSource");
    waitUntil([&] { return ir().find("mul nsw") != std::string::npos; });
}

TEST_F(Disk, NamesThatLookLikeMarkupAreShownAsText) {
    openText("define i32 @\"<b>f\"(i32 %\"<img src=x>\") {\n\"<i>\":\n  %\"<h1>\" = add i32 %\"<h1>\", 1 ; <u>\n  ret "
             "i32 0\n}\n",
             "<b>.ll");
    user.click(at().line("add"));
    clickTool("Run");
    int shown = 0;
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        if (label->text().contains(QRegularExpression("<(b|i|h1|u|img src=x)>"))) {
            EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
            ++shown;
        }
    }
    EXPECT_GT(shown, 0);
}

TEST(StateFolder, FollowsXdgUnlessThatIsRelative) {
    const QByteArray before = qgetenv("XDG_STATE_HOME");
    qputenv("XDG_STATE_HOME", "/some/where");
    EXPECT_EQ(stateFolder(), "/some/where/irloom");
    qputenv("XDG_STATE_HOME", "relative");
    EXPECT_EQ(stateFolder(), QDir::homePath() + "/.local/state/irloom");
    qputenv("XDG_STATE_HOME", before);
}

/// An editor in a process of its own, which the test below starts and kills.

TEST(Victim, DISABLED_TypesAndWaits) {
    QSettings settings(qEnvironmentVariable("IRLOOM_VICTIM_SETTINGS"), QSettings::IniFormat);
    MainWindow window(settings, QFileInfo(settings.fileName()).dir().filePath("state"));
    User user(window);
    user.activate();
    user.key(Qt::CTRL | Qt::Key_N);
    user.key(Qt::Key_F6);
    user.type("define half done");
    QEventLoop loop;
    QTimer::singleShot(std::chrono::minutes(1), &loop, &QEventLoop::quit);
    loop.exec();
    FAIL() << "It was not killed";
}

QList<qint64> childrenOf(qint64 pid) {
    QList<qint64> children;
    for (const QString& entry : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        QFile status("/proc/" + entry + "/status");
        if (status.open(QIODevice::ReadOnly) && status.readAll().contains("PPid:\t" + QByteArray::number(pid) + "\n"))
            children << entry.toLongLong();
    }
    return children;
}

bool isAlive(qint64 pid) {
    QFile status(QString("/proc/%1/status").arg(pid));
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains("State:\tZ");
}

TEST_F(Disk, TextThatDoesNotParseIsOfferedAfterAKillThatNoWorkerOutlives) {
    QProcess victim;
    victim.setEnvironment(QProcess::systemEnvironment() << "IRLOOM_VICTIM_SETTINGS=" + settings.fileName());
    victim.start(QCoreApplication::applicationFilePath(),
                 {"--gtest_also_run_disabled_tests", "--gtest_filter=Victim.*"});
    const auto copies = [&] { return QDir(pathOf("state/recovery")).entryList({"*.unsaved"}); };
    waitUntil([&] {
        return !copies().isEmpty() && contentsOf("state/recovery/" + copies().front()).ends_with("define half done");
    });
    {
        const MainWindow bystander(settings, pathOf("state"));
        QApplication::processEvents();
        EXPECT_EQ(QApplication::activeModalWidget(), nullptr) << "The work of a living editor was offered";
    }
    const QList<qint64> workers = childrenOf(victim.processId());
    EXPECT_FALSE(workers.isEmpty());
    victim.kill();
    victim.waitForFinished();
    waitUntil([&] { return std::ranges::none_of(workers, isAlive); });

    MainWindow next(settings, pathOf("state"));
    next.show();
    answerMessage("Restore");
    waitUntil([&] { return next.workspace().current() != nullptr; });
    EXPECT_EQ(next.workspace().current()->document().text(), "define half done");
    User returning(next);
    returning.activate();
    returning.key(Qt::CTRL | Qt::Key_W);
    EXPECT_THAT(answerMessage("Discard"), HasSubstr("Save the changes"));
    EXPECT_TRUE(copies().isEmpty());
}

} // namespace
} // namespace irloom

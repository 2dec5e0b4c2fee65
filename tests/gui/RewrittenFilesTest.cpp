#include "tests/gui/WindowFixture.h"

#include <QFileDialog>

namespace irloom {
namespace {

const std::string first = "define void @first() {\nentry:\n  ret void\n}\n";

std::string second(const std::string& number) {
    return "define i32 @second(ptr %p) {\nentry:\n  ret i32 " + number + "\n}\n";
}

std::string inOldSyntax(const std::string& number) {
    return first + "define i32 @second(i32* %p) {\nentry:\n  %x = load i32* %p\n  ret i32 " + number + "\n}\n";
}

class RewrittenFiles : public WindowFixture {
protected:
    void openAtSecond(const std::string& text, const QString& name = "sample.ll") {
        openText(text, name);
        user.key(Qt::CTRL | Qt::Key_K);
        user.answer("@second");
        user.turnWheel(at().header("entry"), 2, Qt::ControlModifier);
        m_zoom = tab().canvas().view().zoom();
        m_before = ir();
        m_steps = steps();
    }

    /// The watcher of another tab has had its turn by then, so this one's has too.
    void waitForWatchers() {
        const DocumentTab& watched = tab();
        openText(first, "witness.ll");
        writeFile("witness.ll", second("0"));
        waitUntil([&] { return ir() == second("0"); });
        user.key(Qt::CTRL | Qt::Key_W);
        ASSERT_EQ(&tab(), &watched);
    }

    void expectUntouched() {
        waitForWatchers();
        EXPECT_EQ(ir(), m_before);
    }

    void expectQuietReload(const std::string& news) {
        waitUntil([&] { return ir().find(news) != std::string::npos; });
        EXPECT_FALSE(tab().document().isModified());
        EXPECT_FALSE(tab().banner().isVisible());
        EXPECT_THAT(tab().canvas().signatureBar().signature().text.toStdString(), HasSubstr("@second"));
        EXPECT_EQ(tab().canvas().view().zoom(), m_zoom);
        EXPECT_EQ(steps(), m_steps + 1);
        user.key(Qt::CTRL | Qt::Key_Z);
        EXPECT_EQ(ir(), m_before);
        EXPECT_TRUE(tab().document().isModified());
    }

private:
    double m_zoom = 0;
    std::string m_before;
    std::size_t m_steps = 0;
};

TEST_F(RewrittenFiles, ReloadAfterTheyWereRemovedWithTheirFolder) {
    QDir(folder.path()).mkdir("out");
    openAtSecond(first + second("1"), "out/a.ll");
    QDir(pathOf("out")).removeRecursively();
    waitUntil([&] { return tab().document().isModified(); });
    QDir(folder.path()).mkdir("out");
    writeFile("out/a.ll", "@new = global i32 0\n" + first + second("2"));
    expectQuietReload("ret i32 2");
}

TEST_F(RewrittenFiles, AreSavedAgainIfTheSameTextComesBack) {
    openText(first);
    QFile::remove(pathOf("sample.ll"));
    waitUntil([&] { return tab().document().isModified(); });
    writeFile("sample.ll", first);
    waitUntil([&] { return !tab().document().isModified(); });
    EXPECT_FALSE(tab().banner().isVisible());
    EXPECT_EQ(steps(), 0U);
}

TEST_F(RewrittenFiles, ReloadOnlyWhenASlowWriterIsDone) {
    openAtSecond(first + second("1"));
    QFile file(pathOf("sample.ll"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    expectUntouched();
    file.write(first.c_str());
    expectUntouched();
    file.write(second("2").c_str());
    file.close();
    expectQuietReload("ret i32 2");
}

TEST_F(RewrittenFiles, InOldSyntaxHaveNoUnsavedChanges) {
    openAtSecond(inOldSyntax("1"));
    EXPECT_FALSE(tab().document().isModified());
    writeFile("sample.ll", inOldSyntax("2"));
    expectQuietReload("load i32, ptr %p\n  ret i32 2");
}

TEST_F(RewrittenFiles, KeepTheirPlaceThroughATextThatDoesNotParse) {
    openAtSecond(first + second("1"));
    writeFile("sample.ll", first + "define i32 @sec");
    waitUntil([&] { return tab().document().textError().has_value(); });
    writeFile("sample.ll", first + second("2"));
    expectQuietReload("ret i32 2");
}

TEST_F(RewrittenFiles, AreNotOverwrittenUnasked) {
    openText(first);
    clickTool("+ Block");
    writeFile("sample.ll", second("2"));
    user.key(Qt::CTRL | Qt::Key_S);
    EXPECT_THAT(answerMessage("Cancel"), HasSubstr("has changed on the disk"));
    backToWindow();
    EXPECT_EQ(contentsOf("sample.ll"), second("2"));
    user.key(Qt::CTRL | Qt::Key_S);
    answerMessage("Overwrite");
    backToWindow();
    EXPECT_EQ(contentsOf("sample.ll"), ir());
    EXPECT_FALSE(tab().document().isModified());
}

TEST_F(RewrittenFiles, AreNotReplacedByTheirOwnExport) {
    const std::string pinned = "; irloom: expect @second(null) = 1\n" + second("1");
    openText(pinned);
    clickTool("Export");
    // Qt's own question about overwriting would wait in a loop of its own.
    dynamic_cast<QFileDialog&>(dialog()).setOption(QFileDialog::DontConfirmOverwrite);
    chooseFile("sample.ll");
    EXPECT_THAT(answerMessage("OK"), HasSubstr("would replace the file that is open"));
    EXPECT_EQ(contentsOf("sample.ll"), pinned);
}

/// `next` is the editor that starts after one that died with an edit to sample.ll.
class RestoredFiles : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        openText(first);
        clickTool("+ Block");
        edited = ir();
        const auto copies = [&] { return QDir(pathOf("state/recovery")).entryList({"*.unsaved"}); };
        waitUntil([&] { return !copies().isEmpty(); });
        writeFile("state/recovery/orphan.unsaved", contentsOf("state/recovery/" + copies().front()));
        window.hide();
    }

    DocumentTab& restore() {
        answerMessage("Restore");
        waitUntil([&] { return next->workspace().current() && next->workspace().current()->document().isModified(); });
        User(*next).activate();
        EXPECT_EQ(next->workspace().current()->document().text(), edited);
        return *next->workspace().current();
    }

    void start() { next.emplace(settings, pathOf("state")).show(); }
    void save() { User(*next).key(Qt::CTRL | Qt::Key_S); }

    std::string edited;
    std::optional<MainWindow> next;
};

TEST_F(RestoredFiles, AreOfferedFromBesideTheSettingsAndMoveToTheStateFolder) {
    ASSERT_TRUE(QDir(folder.path()).mkdir("recovery"));
    ASSERT_TRUE(QFile::rename(pathOf("state/recovery/orphan.unsaved"), pathOf("recovery/orphan.unsaved")));
    start();
    EXPECT_EQ(restore().origin().path, pathOf("sample.ll"));
    waitUntil([&] { return QDir(pathOf("recovery")).isEmpty(); });
    EXPECT_EQ(QDir(pathOf("state/recovery")).entryList({"*.unsaved"}).size(), 2);
}

TEST_F(RestoredFiles, AreSavedWithoutAQuestionAndThenFollowTheirFile) {
    start();
    const DocumentTab& restored = restore();
    save();
    EXPECT_EQ(contentsOf("sample.ll"), edited);
    writeFile("sample.ll", second("2"));
    waitUntil([&] { return restored.document().text() == second("2"); });
}

TEST_F(RestoredFiles, AreWatchedBeforeTheyAreSaved) {
    start();
    const DocumentTab& restored = restore();
    writeFile("sample.ll", second("2"));
    waitUntil([&] { return restored.banner().isVisible(); });
    EXPECT_EQ(restored.document().text(), edited);
}

TEST_F(RestoredFiles, DoNotOverwriteWhatWasWrittenWhileNoEditorRan) {
    writeFile("sample.ll", second("2"));
    start();
    const DocumentTab& restored = restore();
    waitUntil([&] { return restored.banner().isVisible(); });
    save();
    EXPECT_THAT(answerMessage("Cancel"), HasSubstr("has changed on the disk"));
    EXPECT_EQ(contentsOf("sample.ll"), second("2"));
}

TEST_F(RestoredFiles, OpenOnceWhenTheCommandLineNamesThemToo) {
    start();
    next->open(pathOf("sample.ll"));
    waitUntil([&] { return next->workspace().current() != nullptr; });
    restore();
    EXPECT_EQ(next->workspace().tabs().size(), 1U);
}

} // namespace
} // namespace irloom

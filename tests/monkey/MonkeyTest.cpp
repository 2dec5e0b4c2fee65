#include "tests/monkey/Monkey.h"

#include "model/reading/Reader.h"
#include "model/text/TextFile.h"
#include "tests/support/PassSamples.h"
#include "tests/support/User.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <gtest/gtest.h>

namespace irloom {
namespace {

int setting(const char* name, int otherwise) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

auto seeds() {
    const int first = setting("IRLOOM_MONKEY_SEED", 1);
    return testing::Range(first, first + setting("IRLOOM_MONKEY_SEEDS", 2));
}

constexpr const char* tables = R"(%Pair = type { i32, ptr }
@text = constant [3 x i8] c"hi\00"
@pairs = global [1 x %Pair] [%Pair { i32 1, ptr @text }]
@other = alias i32 (), ptr @main
declare i32 @puts(ptr)
define i32 @main() #0 {
  %1 = load ptr, ptr getelementptr (%Pair, ptr @pairs, i64 0, i32 1), !note !0
  %2 = call i32 @puts(ptr %1)
  switch i32 %2, label %4 [ i32 0, label %3 ]
3:
  br label %4
4:
  %5 = phi i32 [ 0, %0 ], [ %2, %3 ]
  ret i32 %5
}
attributes #0 = { nounwind }
!0 = !{}
)";

/// The scratch folder is also the current one, and holds Qt's own settings.
class RandomActions : public testing::TestWithParam<int> {
protected:
    void SetUp() override {
        ASSERT_TRUE(scratch.isValid());
        QDir::setCurrent(scratch.path());
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch.path());
        llvm::cantFail(writeFile(scratch.filePath("a.ll"), sumInMemory));
        llvm::cantFail(writeFile(scratch.filePath("b.ll"), tables));
        llvm::cantFail(writeFile(scratch.filePath("c.c"), "int main(void) { int n = 3; while (n) --n; return n; }\n"));
    }
    void TearDown() override { QDir::setCurrent(formerFolder); }

    QString formerFolder = QDir::currentPath();
    QTemporaryDir scratch;
};

TEST_P(RandomActions, LeaveTheWindowAliveAndEachModuleReadable) {
    QSettings settings(scratch.filePath("settings.ini"), QSettings::IniFormat);
    int changes = 0;
    MainWindow window(settings, scratch.filePath("state"));
    window.resize(1366, 768);
    User(window).activate();
    const auto check = [&changes](const Document& document) {
        ++changes;
        if (document.hasUnreadText() || document.textError())
            return;
        const Reading reading = readText(document.text());
        EXPECT_FALSE(reading.error) << "After " << document.undoLabel().toStdString() << ": " << reading.error->message
                                    << '\n'
                                    << document.text();
    };
    QObject::connect(&window.workspace(), &Workspace::added, [&check](DocumentTab& tab) {
        QObject::connect(&tab.document(), &Document::changed, &tab, [&check, &tab] { check(tab.document()); });
    });
    Monkey(window, scratch.path(), GetParam(), qEnvironmentVariableIsSet("IRLOOM_MONKEY_TRACE"))
        .play(setting("IRLOOM_MONKEY_ACTIONS", 400));
    EXPECT_GT(changes, 0) << "The monkey reached no document";
    while (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomActions, seeds(), testing::PrintToStringParamName());

} // namespace
} // namespace irloom

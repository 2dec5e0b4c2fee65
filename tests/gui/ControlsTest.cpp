#include "tests/gui/WindowFixture.h"
#include "tests/support/PassSamples.h"

#include <llvm/ADT/StringExtras.h>

#include <QtWidgets>

namespace irloom {

namespace {

using testing::IsEmpty;

class Controls : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        openText(sumInMemory);
        user.click(at().line("%product = "));
    }

    static void collect(const QList<QAction*>& actions, QSet<QAction*>& all) {
        for (QAction* action : actions) {
            all << action;
            if (action->menu())
                collect(action->menu()->actions(), all);
        }
    }
    QSet<QAction*> menuActions() {
        QSet<QAction*> all;
        collect(window.menuBar()->actions(), all);
        return all;
    }
    /// Not the parts that Qt makes for its own widgets.
    std::vector<QWidget*> controls() {
        std::vector<QWidget*> found;
        for (QWidget* each : window.findChildren<QWidget*>()) {
            const QWidget* parent = each->parentWidget();
            const bool isPart = each->objectName().startsWith("qt_") || parent->inherits("QComboBox") ||
                                parent->inherits("QLineEdit") || parent->inherits("QTabBar");
            if (!isPart && std::ranges::any_of(
                               std::array{"QAbstractButton", "QLineEdit", "QComboBox", "QSlider", "QAbstractSpinBox"},
                               std::bind_front(&QObject::inherits, each)))
                found.push_back(each);
        }
        return found;
    }
    static QString nameOf(QWidget& control) {
        const auto* button = qobject_cast<QAbstractButton*>(&control);
        return control.accessibleName().isEmpty() && button ? button->text() : control.accessibleName();
    }
    static std::string describe(QWidget& control) {
        return QString("%1 '%2' '%3' in %4")
            .arg(control.metaObject()->className(), control.objectName(), nameOf(control),
                 control.parentWidget()->metaObject()->className())
            .toStdString();
    }
};

TEST_F(Controls, EachHasATooltipAndAnAccessibleName) {
    std::set<std::string> faults;
    for (const QString line : {"%product = ", "ret i32", "%total = ", "br i1 %more", "%i.addr = "}) {
        user.click(at().line(line));
        ASSERT_GT(controls().size(), 50);
        for (QWidget* control : controls()) {
            if (control->toolTip().isEmpty())
                faults.insert("no tooltip: " + describe(*control));
            if (!nameOf(*control).contains(QRegularExpression("[a-zA-Z]")))
                faults.insert("no name: " + describe(*control));
        }
    }
    EXPECT_EQ(llvm::join(faults, "\n"), "");
}

TEST_F(Controls, EachCommandWithAButtonIsInAMenu) {
    const QSet<QAction*> inMenus = menuActions();
    std::vector<std::string> missing;
    for (QWidget* control : controls()) {
        if (auto* button = qobject_cast<QToolButton*>(control);
            button && button->defaultAction() && !inMenus.contains(button->defaultAction()))
            missing.push_back(describe(*control));
    }
    EXPECT_THAT(missing, IsEmpty());
}

TEST_F(Controls, NoTwoCommandsShareKeys) {
    std::map<QKeySequence, QString> owners;
    for (const QAction* action : menuActions()) {
        for (const QKeySequence& keys : action->shortcuts()) {
            const auto [owner, isFree] = owners.emplace(keys, action->text());
            EXPECT_TRUE(isFree || keys.isEmpty()) << qPrintable(action->text()) << " and " << qPrintable(owner->second);
        }
    }
    EXPECT_GT(owners.size(), 60);
}

TEST_F(Controls, ALetterInAnOpenMenuChoosesItsEntryAndEditsNothing) {
    user.click(at().line("%bigger = "));
    user.key(Qt::ALT | Qt::Key_V);
    waitUntil([] { return QApplication::activePopupWidget() != nullptr; });
    EXPECT_LT(QApplication::activePopupWidget()->height(), 600);
    user.key(Qt::Key_K);
    ASSERT_EQ(ir(), sumInMemory);
    waitUntil([this] { return settings.value("window/dark").toBool(); });
}

TEST_F(Controls, TheWindowAndItsToolBarFitASmallScreen) {
    window.resize(1366, 740);
    waitUntil([this] { return window.width() == 1366 && widget("toolBar").width() == 1366; });
    chooseFromMenuBar("View", "Reset Panels");
    EXPECT_EQ(window.size(), QSize(1366, 740));
    EXPECT_LE(widget("toolBar").sizeHint().width(), 1366);
}

} // namespace

} // namespace irloom

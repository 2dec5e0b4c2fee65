#include "tests/gui/WindowFixture.h"

#include <QComboBox>
#include <QLabel>
#include <QStatusBar>
#include <QToolButton>

namespace irloom {
namespace {

class Wiring : public WindowFixture {
protected:
    void openBody(const std::string& body) {
        openText(
            "declare void @g(i32, i32)\ndefine void @f(i32 %x, i64 %wide, i1 %c) {\nentry:\n  %slot = alloca i32\n" +
            body + "\n  ret void\n}\n!0 = !{}\n");
    }

    /// On the last place where a line reads so.
    QPoint wordsIn(const QString& line, const QString& words) const {
        const GraphScene& scene = tab().canvas().scene();
        const GraphScene::LinePlace place = scene.line(at().lineId(line));
        QRectF found;
        place.block->geometry().visitRows(place.index, [&](const Row& row, QPointF origin) {
            if (const auto start = static_cast<int>(row.text.lastIndexOf(words)); start >= 0)
                found = scene.code().rectOf(row, {start, static_cast<int>(words.size())}, origin);
        });
        return tab().canvas().view().toGlobal(place.block->mapRectToScene(found)).center();
    }

    std::string status() const {
        QString text;
        for (const QLabel* label : window.statusBar()->findChildren<QLabel*>())
            text += label->text();
        return text.toStdString();
    }

    void retypeInSignature(const QString& field, const QString& type) {
        chooseFromMenuBar("Edit", "Change Signature…");
        User form(dialog());
        for (const QComboBox* box : dialog().findChildren<QComboBox*>()) {
            if (box->accessibleName() == field || box->objectName() == field)
                form.click(box->mapToGlobal(QPoint(20, box->height() / 2)));
        }
        form.key(Qt::CTRL | Qt::Key_A);
        form.type(type);
        if (QWidget* completions = QApplication::activePopupWidget())
            completions->close();
        form.key(Qt::Key_Return);
        backToWindow();
    }
};

constexpr const char* freshStore = "store i32 poison, ptr poison, !irloom.hole !0";

TEST_F(Wiring, AnAddressIsRefusedAsTheValueOfAFreshStore) {
    openBody(freshStore);
    user.drag(at().value("%slot"), at().operand("store", 0));
    EXPECT_EQ(steps(), 0U);
    EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
    EXPECT_THAT(status(), HasSubstr("%slot is an address, and store takes its address second"));
}

TEST_F(Wiring, AnAddressDroppedOnAStoresLineBecomesItsAddress) {
    openBody(freshStore);
    user.drag(at().value("%slot"), wordsIn("store", "store"));
    user.drag(at().value("%x"), wordsIn("store", "store"));
    EXPECT_THAT(ir(), HasSubstr("store i32 %x, ptr %slot, align 4\n"));
}

TEST_F(Wiring, AWiderValueIsNotStoredWithoutAsking) {
    openBody("store i32 %x, ptr %slot\n  %old = atomicrmw add ptr %slot, i32 1 monotonic");
    for (const auto& [line, operand] : {std::pair{"store", 0U}, {"atomicrmw", 1U}}) {
        user.drag(at().value("%wide"), at().operand(line, operand));
        EXPECT_EQ(steps(), 0U);
        ASSERT_NE(QApplication::activePopupWidget(), nullptr) << "No cast was offered";
        user.key(Qt::Key_Escape);
    }
}

TEST_F(Wiring, ADropOnAPhisLabelWiresThatEntry) {
    openBody("br i1 %c, label %left, label %join\nleft:\n  br label %join\njoin:\n"
             "  %p = phi i32 [ poison, %entry ], [ poison, %left ], !irloom.hole !0");
    user.drag(at().value("%x"), wordsIn("phi", "%left"));
    EXPECT_THAT(ir(), HasSubstr("[ poison, %entry ], [ %x, %left ]"));
    user.drag(at().value("%p"), wordsIn("phi", "%left"));
    EXPECT_THAT(ir(), HasSubstr("[ poison, %entry ], [ %p, %left ]"));
}

TEST_F(Wiring, ADropOnAnArgumentsTypeWiresThatArgument) {
    openBody("call void @g(i32 poison, i32 poison), !irloom.hole !0");
    user.drag(at().value("%x"), wordsIn("call", "i32"));
    EXPECT_THAT(ir(), HasSubstr("@g(i32 poison, i32 %x)"));
}

TEST_F(Wiring, ADragFromThePaletteOutlivesItsDocument) {
    openBody("");
    const QPoint end = at().end("entry");
    user.carry(centreOf("chip add"), end);
    user.key(Qt::CTRL | Qt::Key_W);
    user.moveTo(end + QPoint(5, 5));
    user.release(end);
    EXPECT_TRUE(window.workspace().tabs().empty());
}

TEST_F(Wiring, NumbersFollowANewSignatureIfTheyFit) {
    openText(R"(define i32 @f(i16 %n) {
  ret i32 -3
}
define void @caller() {
  call i32 @f(i16 -5)
  call i32 @f(i16 zeroext -1)
  ret void
}
)");
    retypeInSignature("Parameter type", "i64");
    EXPECT_THAT(ir(), testing::AllOf(HasSubstr("@f(i64 -5)"), HasSubstr("@f(i64 65535)")));
    retypeInSignature("functionResult", "i64");
    EXPECT_THAT(ir(), testing::AllOf(HasSubstr("ret i64 -3"), Not(HasSubstr("poison"))));
    retypeInSignature("Parameter type", "i8");
    EXPECT_THAT(ir(), testing::AllOf(HasSubstr("@f(i8 -5)"), HasSubstr("@f(i8 poison)")));
}

TEST_F(Wiring, ANumberFollowsItsInstructionsNewType) {
    openBody("%sum = add i32 %x, 41");
    user.click(at().line("%sum"));
    enter("Type", "i64");
    EXPECT_THAT(ir(), HasSubstr("add i64 poison, 41"));
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_THAT(ir(), HasSubstr("add i32 %x, 41"));
}

TEST_F(Wiring, UsedInListsGlobalsAndUsesWithinConstants) {
    openText(R"(@table = constant [1 x ptr] [ptr @f]
@second = alias void (), ptr @f
define void @f() {
  ret void
}
define i64 @address() {
  ret i64 ptrtoint (ptr @f to i64)
}
)");
    std::map<QString, const QToolButton*> links;
    for (const QToolButton* link : tab().inspector().findChildren<QToolButton*>()) {
        if (link->isVisible() && link->text().startsWith('@'))
            links[link->text()] = link;
    }
    ASSERT_THAT(links, testing::ElementsAre(testing::Key("@address"), testing::Key("@second"), testing::Key("@table")));
    user.click(links["@table"]->mapToGlobal(links["@table"]->rect().center()));
    EXPECT_EQ(tab().editor().snapshot().find(tab().editor().selection().current())->getName(), "table");
}

} // namespace
} // namespace irloom

#include "tests/gui/WindowFixture.h"
#include "views/memory/MemoryView.h"

#include <QLabel>

namespace irloom {
namespace {

using testing::ElementsAre;

class MemoryPictures : public WindowFixture {
protected:
    void press(QKeyCombination key) {
        user.key(key);
        waitUntil([this] { return tab().stepper().view() && !tab().stepper().isBusy(); });
    }
    void runTo(const QString& line) {
        press(Qt::Key_F7);
        showPanel("Memory");
        tab().editor().selection().reveal(at().lineId(line));
        press(Qt::Key_F4);
    }
    const MemoryDrawing& drawing() const { return find<MemoryView>("memoryPicture").drawing(); }

    /// Each as `title: name=value ...`, with the title of a pointer's target in place of its value.
    std::vector<std::string> boxes() const {
        std::vector<std::string> texts;
        const std::vector<MemoryBox>& all = drawing().picture().boxes;
        for (const MemoryBox& box : all) {
            std::string text = box.title + " |";
            for (const MemoryField& field : box.fields) {
                const MemoryBox* target = field.target ? &all[field.target->box] : nullptr;
                text += " " + field.name + (field.state == MemoryField::State::Dangling ? "!" : "=");
                text += !target               ? field.text
                        : field.target->field ? "&" + target->fields[*field.target->field].name
                                              : "&" + target->title.substr(0, target->title.find(':'));
            }
            texts.push_back(text);
        }
        return texts;
    }
    QRectF placeOf(const std::string& block) const {
        const std::vector<MemoryBox>& all = drawing().picture().boxes;
        return drawing().rectOf(
            llvm::find_if(all, [&](const MemoryBox& box) { return box.title.starts_with(block + ":"); }) - all.begin());
    }
};

TEST_F(MemoryPictures, AListOfPlainIrHasItsTypesAndADanglingPointerShows) {
    click("start linked-list.ll");
    waitUntil([&] { return window.workspace().current() != nullptr; });
    backToWindow();
    runTo("@free");
    EXPECT_THAT(boxes(), ElementsAre("globals |", "@main | %head=&block 3 %first=&block 3",
                                     "block 3: %Node | .0=3 =padding: 4 .1=&block 2",
                                     "block 2: %Node | .0=2 =padding: 4 .1=&block 1",
                                     "block 1: %Node | .0=1 =padding: 4 .1=null"));
    EXPECT_NEAR(placeOf("block 3").center().x(), placeOf("block 1").center().x(), 0.1);
    EXPECT_LT(placeOf("block 3").bottom(), placeOf("block 2").top());
    press(Qt::Key_F10);
    EXPECT_EQ(boxes().at(1), "@main | %head!&block 3");
    EXPECT_EQ(boxes().at(2), "block 3: freed |");
    EXPECT_LT(placeOf("block 2").bottom(), placeOf("block 1").top());
}

TEST_F(MemoryPictures, ATreeOfCLooksLikeOneAndHasItsFieldsNames) {
    openText(R"(#include <stdlib.h>
struct node { int key; struct node *left, *right; };
int made;
struct node *make(int key, struct node *left, struct node *right) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){key, left, right};
    ++made;
    return node;
}
int main(void) {
    int pair[2], *second = &pair[1];
    char name[8] = "tree";
    struct node *low = make(1, 0, 0), *high = make(3, 0, make(4, 0, 0));
    struct node *root = make(2, low, high);
    pair[0] = root->key;
    return 77;
})",
             "tree.c");
    runTo("ret i32 77");
    EXPECT_THAT(
        boxes(),
        testing::UnorderedElementsAre(
            "globals | made=4",
            "@main | pair[0]=2 pair[1]=? second=&pair[1] name=\"tree\" low=&block 1 high=&block 3 root=&block 4",
            "block 1: node | key=1 left=null right=null", "block 2: node | key=4 left=null right=null",
            "block 3: node | key=3 left=null right=&block 2", "block 4: node | key=2 left=&block 1 right=&block 3"));
    EXPECT_LT(placeOf("block 1").right(), placeOf("block 3").left());
    EXPECT_EQ(placeOf("block 1").top(), placeOf("block 3").top());
    EXPECT_LT(placeOf("block 4").bottom(), placeOf("block 1").top());
    EXPECT_GT(placeOf("block 2").left(), placeOf("block 3").left());
}

TEST_F(MemoryPictures, ALongRingIsCutShortAndAClickFollowsAPointer) {
    openText(R"(#include <stdlib.h>
struct ring { struct ring *next; };
int main(void) {
    struct ring *first = malloc(sizeof *first), *last = first;
    for (int i = 1; i < 5000; ++i)
        last = last->next = malloc(sizeof *last);
    last->next = first;
    return 77;
})",
             "ring.c");
    runTo("ret i32 77");
    EXPECT_EQ(drawing().picture().leftOut, 5000 - 80U);
    const auto& view = find<MemoryView>("memoryPicture");
    const auto isInSight = [&](const std::string& block) {
        return view.viewport()->rect().intersects(view.projection().mapRect(placeOf(block)).toRect());
    };
    ASSERT_TRUE(isInSight("block 5000"));
    std::size_t box = 2;
    for (int hop = 0; hop < 30; ++hop) {
        user.click(view.viewport()->mapToGlobal(view.projection().map(drawing().rowOf({box, 0}).center()).toPoint()));
        box = drawing().picture().boxes[box].fields[0].target->box;
    }
    EXPECT_TRUE(isInSight("block 31"));
    EXPECT_FALSE(isInSight("block 5000"));
}

TEST_F(MemoryPictures, ATypeIsWholeWhereThereIsRoom) {
    openText("int main(void) {\n    unsigned long long u = 1;\n    return 77;\n}\n", "a.c");
    runTo("ret i32 77");
    QFont font = tab().editor().theme().codeFont;
    font.setPixelSize(12);
    EXPECT_GT(drawing().rectOf(1).width(), QFontMetricsF(font).horizontalAdvance("u unsigned long long 1"));
}

TEST_F(MemoryPictures, AWidePictureIsPresentedInLargeType) {
    openText(R"(#include <stdlib.h>
struct node { struct node *left, *right; };
struct node *make(int depth) {
    struct node *node = calloc(1, sizeof *node);
    if (depth > 0)
        *node = (struct node){make(depth - 1), make(depth - 1)};
    return node;
}
int main(void) {
    struct node *root = make(3);
    return 77;
})",
             "tree.c");
    runTo("ret i32 77");
    EXPECT_LT(find<MemoryView>("memoryPicture").projection().m11(), 1);
    user.key(Qt::CTRL | Qt::Key_F5);
    waitUntil([this] { return window.isFullScreen(); });
    EXPECT_GT(find<MemoryView>("memoryPicture").projection().m11(), 1.2);
}

TEST_F(MemoryPictures, AnAddressIsASumAndAStructShowsItsPadding) {
    openText(R"(%Student = type { i8, [3 x i32], i16 }
define ptr @f(ptr %class, i64 %who) {
  %mark = getelementptr %Student, ptr %class, i64 %who, i32 1, i8 255
  ret ptr %mark
})");
    user.click(at().line("%mark ="));
    EXPECT_EQ(find<QLabel>("Address").text(), "%class + %who × 20 + 4 + -1 × 4");
    EXPECT_EQ(find<QLabel>("Step 2").text(), "+ 4: field 1 of %Student, of type [3 x i32]");
    EXPECT_EQ(widget("structLayout").accessibleDescription(),
              "0: i8 at 0; padding at 1; 1: [3 x i32] at 4; 2: i16 at 16; padding at 18; 20 bytes, aligned to 4");
    chooseFromMenuBar("Insert", "Struct Type…");
    User form(dialog());
    form.key(Qt::Key_Tab);
    form.type("i8, double");
    EXPECT_EQ(widget("structLayout").accessibleDescription(),
              "0: i8 at 0; padding at 1; 1: double at 8; 16 bytes, aligned to 8");
}

TEST_F(MemoryPictures, ADerivedObjectIsNoArrayOfItsBase) {
    openText(R"(struct Shape { virtual int id() { return 1; } long tag = 1; };
struct Circle : Shape { long x = 2, y = 3; };
inline void *operator new(unsigned long, void *place) noexcept { return place; }
template <class T> T *make() { return new (__builtin_malloc(sizeof(T))) T; }
int main() {
    Shape *shape = make<Circle>();
    return 77;
})",
             "shapes.cpp");
    runTo("ret i32 77");
    EXPECT_THAT(boxes(), ElementsAre("globals |", "@main | shape=&block 1", Not(HasSubstr("Shape"))));
}

} // namespace
} // namespace irloom

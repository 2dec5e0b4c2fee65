#include "tests/gui/WindowFixture.h"
#include "tests/support/PassSamples.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextBrowser>
#include <QTreeWidget>

namespace irloom {

namespace {

class PassView : public WindowFixture {
protected:
    PassSession& passes() { return tab().passes(); }
    const PassStage& stage() { return tab().passStage(); }
    void settle() {
        waitUntil([this] { return !passes().isRunning(); });
    }
    void run(const QString& pipeline) {
        chooseFromMenuBar("Optimise", "Pipeline…");
        user.type(pipeline);
        user.key(Qt::Key_Return);
        settle();
    }
    std::string labelled(const QString& name) { return find<QLabel>(name).text().toStdString(); }
    /// Those in sight, with their cells joined.
    QStringList rowsOf(const QString& name, std::initializer_list<int> columns) {
        QStringList rows;
        for (QTreeWidgetItemIterator row(&find<QTreeWidget>(name), QTreeWidgetItemIterator::NotHidden); *row; ++row) {
            QStringList cells;
            for (const int column : columns)
                cells << (*row)->text(column);
            rows << cells.join(' ');
        }
        return rows;
    }
    QStringList marked(const DiffGraph& graph, Mark mark) {
        QStringList lines;
        for (const BlockItem* block : graph.scene().blocks()) {
            for (const LineListing& line : block->listing().lines) {
                if (passes().difference().markOf(line.id) == mark)
                    lines << line.rows.front().text;
            }
        }
        return lines;
    }
    /// Whether some line with that mark can be read from its start.
    bool isInSight(const DiffGraph& graph, Mark mark) {
        return std::ranges::any_of(graph.scene().blocks(), [&](const BlockItem* block) {
            return std::ranges::any_of(block->listing().lines, [&](const LineListing& line) {
                return passes().difference().markOf(line.id) == mark &&
                       graph.view().visibleArea().contains(graph.scene().rectOf(line.id).bottomLeft());
            });
        });
    }
    void clickLink(const QString& text) {
        auto& notes = find<QTextBrowser>("passNotes");
        QTextCursor found = notes.document()->find(text, 0, QTextDocument::FindCaseSensitively);
        ASSERT_FALSE(found.isNull()) << qPrintable(notes.toPlainText());
        found.setPosition(found.selectionStart() + 2);
        notes.setTextCursor(found);
        user.click(notes.viewport()->mapToGlobal(notes.cursorRect(found).center()));
    }
    void loadPlugin(const QString& name) {
        QFile::copy(IRLOOM_SAMPLE_PLUGIN, pathOf(name));
        chooseFromMenuBar("Optimise", "Load a Plugin…");
        chooseFile(name);
        backToWindow();
    }
};

TEST_F(PassView, AnotherFileStandsBesideTheDocumentWithItsChangesMarked) {
    const std::string same = "define void @same() {\n  ret void\n}\n";
    writeFile("old.ll", same +
                            "define i32 @_Z1fi(i32 %0) {\n  %2 = mul i32 %0, 2\n  %3 = add i32 %2, 1\n  ret i32 %3\n}\n"
                            "define void @gone() {\n  ret void\n}\n");
    openText(same + "define i32 @_Z1fi(i32 %0) {\n  %2 = xor i32 %0, 5\n  %3 = mul i32 %0, 3\n  %4 = add i32 %3, 1\n  "
                    "ret i32 %4\n}\n");
    chooseFromMenuBar("Optimise", "Compare with Another File…");
    chooseFile("old.ll");
    backToWindow();
    waitUntil([this] { return passes().stop().has_value(); });
    EXPECT_EQ(rowsOf("differences", {0, 1}), (QStringList{"f(int) changed", "@gone removed"}));
    EXPECT_TRUE(stage().graphBefore().isVisible() && stage().graphAfter().isVisible());
    EXPECT_EQ(marked(stage().graphBefore(), Mark::Changed), QStringList{"%2 = mul i32 %0, 2"});
    EXPECT_EQ(marked(stage().graphAfter(), Mark::Changed), QStringList{"%3 = mul i32 %0, 3"});
    EXPECT_EQ(marked(stage().graphAfter(), Mark::Added), QStringList{"%2 = xor i32 %0, 5"});
    user.key(Qt::CTRL | Qt::Key_Period);
    EXPECT_EQ(marked(stage().graphBefore(), Mark::Removed), QStringList{"ret void"});
    click("leavePasses");
    EXPECT_TRUE(tab().canvas().isVisible());
    EXPECT_EQ(steps(), 0U);
}

TEST_F(PassView, AComparisonSpellsOutTheAttributesAndMetadataThatDiffer) {
    const auto module = [](const std::string& attribute, const std::string& bound) {
        return "define i8 @f(ptr %p) " + attribute + " {\n  %a = load i8, ptr %p, !range !{i8 0, i8 " + bound +
               "}\n  %b = call i8 @f(ptr %p) " + attribute + "\n  ret i8 %a\n}\n";
    };
    writeFile("old.ll", module("cold", "5"));
    openText(module("hot", "6"));
    chooseFromMenuBar("Optimise", "Compare with Another File…");
    chooseFile("old.ll");
    backToWindow();
    waitUntil([this] { return passes().stop().has_value(); });
    const std::string changed = marked(stage().graphAfter(), Mark::Changed).join('\n').toStdString();
    EXPECT_THAT(changed, testing::AllOf(HasSubstr("; !range {0, 6}\n"), HasSubstr("; hot")));
    EXPECT_THAT(find<QTextBrowser>("passNotes").toPlainText().toStdString(), HasSubstr("Attributes in old.ll: cold"));
}

TEST_F(PassView, TwoPipelinesAreCompared) {
    openText(sumInMemory);
    chooseFromMenuBar("Optimise", "Compare Two Pipelines…");
    user.type("mem2reg");
    enter("secondPipeline", "mem2reg,licm");
    settle();
    EXPECT_EQ(rowsOf("differences", {0, 1}), QStringList{"@sum changed"});
    EXPECT_EQ(marked(stage().graphAfter(), Mark::Moved), QStringList{"%product = mul i32 %a, %b"});
    enter("secondPipeline", "mem2reg,mem2reg");
    settle();
    EXPECT_THAT(labelled("passStatus"), HasSubstr("There is no difference."));
    enter("secondPipeline", "mem2rge");
    settle();
    EXPECT_THAT(labelled("passStatus"), HasSubstr("Did you mean mem2reg?"));
}

TEST_F(PassView, APluginsPassIsChosenFromTheListAndRunsAgainWhenRebuilt) {
    openText(sumInMemory);
    loadPlugin("mine.so");
    waitUntil([this] { return !passes().addOns().pluginPasses().empty(); });
    EXPECT_EQ(labelled("plugins"), "mine.so: give-up, return-seven");
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    User chooser(dialog());
    chooser.type("seven");
    chooser.key(Qt::Key_Return);
    backToWindow();
    settle();
    EXPECT_EQ(marked(stage().graph(), Mark::Changed), QStringList{"ret i32 7"});
    EXPECT_TRUE(find<QPlainTextEdit>("passPrinted").toPlainText().contains("visiting sum"));

    writeFile("mine.so", "a build that went wrong");
    waitUntil([this] { return labelled("passStatus").find("mine.so cannot be loaded") != std::string::npos; });
    QFile::remove(pathOf("mine.so"));
    QFile::copy(IRLOOM_SAMPLE_PLUGIN, pathOf("mine.so"));
    waitUntil([this] { return passes().stop().has_value(); });
    click("adopt");
    EXPECT_THAT(ir(), HasSubstr("ret i32 7"));
    EXPECT_THAT(ir(), Not(HasSubstr("mine.so")));
}

TEST_F(PassView, APluginThatCrashesIsNamedAndCanBeUnloaded) {
    openText(sumInMemory);
    loadPlugin("on-load.so");
    run("mem2reg");
    EXPECT_THAT(labelled("passStatus"), HasSubstr("The plugin on-load.so failed"));
    EXPECT_EQ(ir(), sumInMemory);
    click("unloadPlugins");
    run("mem2reg");
    EXPECT_TRUE(passes().stop());
}

TEST_F(PassView, AnOptionReachesThePasses) {
    openText(signedOverflow);
    run("inline");
    ASSERT_TRUE(passes().stop());
    chooseFromMenuBar("Optimise", "LLVM's Options…");
    user.type("-inline-threshold=-1000");
    user.key(Qt::Key_Return);
    settle();
    EXPECT_THAT(labelled("passStatus"), HasSubstr("Nothing changed"));
}

TEST_F(PassView, ARemarkLeadsToItsLine) {
    openText(sumInMemory);
    run("mem2reg,licm");
    user.key(Qt::CTRL | Qt::Key_Comma);
    clickLink("Show");
    waitUntil([this] { return static_cast<bool>(stage().graph().pointedLine()); });
    EXPECT_EQ(stage().graph().scene().line(stage().graph().pointedLine()).listing().rows.front().text,
              "%product = mul i32 %a, %b");
    clickLink("Line");
    waitUntil([this] { return tab().canvas().isVisible(); });
    EXPECT_EQ(tab().editor().snapshot().find(tab().editor().selection().current())->getName(), "product");
}

TEST_F(PassView, NamesAreDemangled) {
    openText("define void @_Z5outerv() {\n  call void @_Z5innerv()\n  ret void\n}\ndefine void @_Z5innerv() {\n  ret "
             "void\n}\n");
    run("inline");
    user.key(Qt::CTRL | Qt::Key_Comma);
    EXPECT_EQ(find<QComboBox>("passFunction").currentText(), "outer()");
    EXPECT_THAT(find<QTextBrowser>("passNotes").toPlainText().toStdString(),
                HasSubstr("'inner()' inlined into 'outer()'"));
}

TEST_F(PassView, TheStepsAreSearched) {
    openText(sumInMemory);
    run("mem2reg,licm");
    click("searchSteps");
    user.type("LIC");
    EXPECT_EQ(rowsOf("passSteps", {1}), QStringList{"licm"});
}

TEST_F(PassView, OverlaysAreOfTheStepOnShow) {
    openText(sumInMemory);
    run("mem2reg,licm");
    const auto isLiveAnywhere = [](const DiffGraph& graph, const QString& value) {
        return std::ranges::any_of(graph.scene().decoration().notes, [&](const auto& block) {
            return !block.second.above.empty() && block.second.above.front().items.contains(value);
        });
    };
    user.key(Qt::ALT | Qt::Key_7);
    waitUntil([&] { return isLiveAnywhere(stage().graph(), "%product"); });
    user.key(Qt::CTRL | Qt::Key_Comma);
    click("showBothGraphs");
    waitUntil([&] {
        return isLiveAnywhere(stage().graphBefore(), "%a") && isLiveAnywhere(stage().graphAfter(), "%product");
    });
    EXPECT_FALSE(isLiveAnywhere(stage().graphBefore(), "%product"));
    click("showChanges");
    for (const Qt::Key key : {Qt::Key_1, Qt::Key_3, Qt::Key_4, Qt::Key_5, Qt::Key_6, Qt::Key_8, Qt::Key_9})
        user.key(Qt::ALT | key);
    waitUntil([this] { return !stage().graph().scene().decoration().cards.empty(); });
    const auto plate = stage().graph().plate(passes().difference().merged(), {});
    EXPECT_EQ(plate->scene().decoration().legend.size(), 8U);
}

TEST_F(PassView, FitShowsTheWholeGraphWithItsMarks) {
    std::string text = "define i32 @f(i32 %n, ptr %p) {\n";
    for (int line = 0; line < 300; ++line)
        text += line == 150 ? "  %idle = add i32 %n, 1\n" : "  store volatile i32 %n, ptr %p\n";
    openText(text + "  ret i32 %n\n}\n");
    run("dce");
    CanvasView& view = stage().graph().view();
    ASSERT_FALSE(view.visibleArea().contains(view.graph().bounds()));
    user.key(Qt::CTRL | Qt::Key_9);
    EXPECT_TRUE(view.visibleArea().contains(view.graph().bounds()));
    const QRectF removed = view.graph().rectOf(view.graph().blocks().front()->listing().lines[150].id);
    const QImage image = view.viewport()->grab().toImage();
    int redness = 0;
    for (const int down : {0, 1, 2}) {
        const QColor colour =
            image.pixelColor(view.mapFromScene(removed.center().x(), removed.top()) + QPoint(0, down));
        redness = std::max(redness, colour.red() - colour.blue());
    }
    EXPECT_GT(redness, 40);
}

TEST_F(PassView, TypingAfterAClickReplacesThePipelineAndThePanelIsNarrow) {
    openText(sumInMemory);
    chooseFromMenuBar("Optimise", "Pipeline…");
    for (const char* pipeline : {"mem2reg", "licm"}) {
        tab().canvas().setFocus();
        click("pipeline");
        user.type(pipeline);
        EXPECT_EQ(find<QLineEdit>("pipeline").text(), pipeline);
    }
    run("O2");
    EXPECT_LE(tab().passPanel().minimumSizeHint().width(), 340);
}

TEST_F(PassView, CompilerOutputIsFoldedHereAsOnTheCanvas) {
    openText(
        "define void @main(i1 %c) {\n  call void @_Z5inneri(i1 %c)\n  call void @_Z4lastv()\n  ret void\n}\n"
        "define void @_Z5inneri(i1 %c) {\n  br i1 %c, label %a, label %b\na:\n  call void @_Z4lastv()\n  br label %b\n"
        "b:\n  ret void\n}\ndeclare void @_Z4lastv()\n!llvm.ident = !{!0}\n!0 = !{!\"clang\"}\n");
    EXPECT_EQ(tab().canvas().detail(), Detail::Folded);
    run("inline");
    const auto shown = [this] {
        QStringList rows;
        for (const BlockItem* block : stage().graph().scene().blocks()) {
            rows << block->listing().name + ':';
            for (const LineListing& line : block->listing().lines)
                rows << line.rows.front().text;
        }
        return rows.join('\n').toStdString();
    };
    EXPECT_THAT(shown(), testing::AllOf(HasSubstr("inner.exit:\ncall void @last()"), HasSubstr("label %inner.exit"),
                                        Not(HasSubstr("_Z"))));
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_H);
    EXPECT_THAT(shown(), HasSubstr("_Z5inneri.exit:\ncall void @_Z4lastv()"));
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_H);
    click("adopt");
    EXPECT_EQ(tab().canvas().scene().blocks().back()->listing().name, "inner.exit");
}

TEST_F(PassView, FoldingHidesNoChange) {
    const std::string start = "declare void @_Z1fi(i32)\ndeclare void @_Z1fj(i32)\ndefine void @main() {\n  call void ";
    writeFile("old.ll", start + "@_Z1fi(i32 1)\n  ret void\n}\n");
    openText(start + "@_Z1fj(i32 1)\n  ret void\n}\n");
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_H);
    chooseFromMenuBar("Optimise", "Compare with Another File…");
    chooseFile("old.ll");
    backToWindow();
    waitUntil([this] { return passes().stop().has_value(); });
    EXPECT_EQ(marked(stage().graphAfter(), Mark::Changed), QStringList{"call void @_Z1fj(i32 1)"});
}

TEST_F(PassView, AChangeFarDownOrCutOffAtTheLeftIsBroughtIntoSight) {
    std::string text = "define i32 @f(ptr %p, i32 %x) {\n";
    for (int line = 0; line < 120; ++line)
        text += "  store volatile i32 %x, ptr %p\n";
    openText(text + "  %same = add i32 %x, 0\n  ret i32 %same\n}\n");
    run("instsimplify");
    const DiffGraph& graph = stage().graph();
    waitUntil([&] { return isInSight(graph, Mark::Removed); });
    const QRect box = graph.view().toGlobal(graph.scene().blocks().front()->box());
    const QRect sight = graph.view().toGlobal(graph.view().visibleArea());
    user.drag(sight.center(), sight.center() - QPoint(box.left() - sight.left() + 40, 0));
    ASSERT_FALSE(isInSight(graph, Mark::Removed));
    user.key(Qt::CTRL | Qt::Key_Comma);
    waitUntil([&] { return isInSight(graph, Mark::Removed); });
}

} // namespace

} // namespace irloom

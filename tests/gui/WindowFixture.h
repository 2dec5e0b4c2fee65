#pragma once

#include "app/window/MainWindow.h"
#include "tests/support/CanvasMap.h"
#include "tests/support/User.h"

#include <QSettings>
#include <QTemporaryDir>

#include <gmock/gmock.h>

namespace irloom {

using testing::HasSubstr;
using testing::Not;

/// The whole window, with settings and files of its own, and a user in front of it.
/// Asking for what is not there throws, which fails the test.
class WindowFixture : public testing::Test {
protected:
    void SetUp() override;

    DocumentTab& tab() const;
    const std::string& ir() const { return tab().document().text(); }
    std::size_t steps() const { return tab().document().undoCount(); }
    CanvasMap at() const { return CanvasMap(tab().canvas()); }

    QString pathOf(const QString& name) const { return folder.filePath(name); }
    QString writeFile(const QString& name, const std::string& bytes) const;
    std::string contentsOf(const QString& name) const;
    /// Opens text as the command line would, and waits for its tab.
    void openText(const std::string& text, const QString& name = "sample.ll");

    static void waitUntil(const std::function<bool()>& condition);
    /// The visible widget of that name, in the dialog if one is open.
    QWidget& widget(const QString& name) const;
    template <class Widget>
    Widget& find(const QString& name) const {
        return dynamic_cast<Widget&>(widget(name));
    }
    /// Scrolls to it if need be.
    QPoint centreOf(const QString& name) const;
    void click(const QString& name);
    /// Clicks the tab of a panel whose title starts so.
    void showPanel(const QString& title);
    /// Picks the entry of a combo box that starts so.
    void choose(const QString& field, const QString& start);
    /// Makes the window fill the screen of a small laptop.
    void shrinkToLaptop();
    void clickTool(const QString& text);
    /// Both are given without their `&`.
    void chooseFromMenuBar(const QString& menu, const QString& entry);
    /// Replaces the text of a field of the window, and presses Enter.
    void enter(const QString& field, const QString& text);

    /// Waits for a dialog and gives it the keyboard.
    QWidget& dialog() const;
    /// Waits until the window has the keyboard again.
    void backToWindow();
    void chooseFile(const QString& name);
    /// Clicks the button of a message box, and returns the box's text.
    std::string answerMessage(const QString& button);

    QTemporaryDir folder;
    QSettings settings{pathOf("settings.ini"), QSettings::IniFormat};
    MainWindow window{settings, pathOf("state")};
    User user{window};
};

} // namespace irloom

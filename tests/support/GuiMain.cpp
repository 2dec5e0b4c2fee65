#include "views/theme/ApplicationStyle.h"

#include <QApplication>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    testing::InitGoogleTest(&argc, argv);
    const QApplication application(argc, argv);
    irloom::applyTheme(irloom::Theme::light());
    return RUN_ALL_TESTS();
}

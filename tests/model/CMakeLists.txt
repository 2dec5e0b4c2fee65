irloom_tests(model LINK irloom_model GTest::gtest_main PRECOMPILE ${IRLOOM_LLVM_HEADERS} <QObject> <QString>)

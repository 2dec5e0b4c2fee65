irloom_tests(model LINK irloom_model GTest::gtest_main PRECOMPILE ${IRLOOM_LLVM_HEADERS} <QObject> <QString>)
target_compile_definitions(model_tests PRIVATE IRLOOM_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

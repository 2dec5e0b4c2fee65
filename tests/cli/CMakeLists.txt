irloom_tests(cli LINK Qt6::Test GTest::gtest_main PRECOMPILE <QJsonObject> <QProcess> <QTemporaryDir> <QTest>)
add_dependencies(cli_tests irloom)
target_compile_definitions(cli_tests PRIVATE IRLOOM_PROGRAM="$<TARGET_FILE:irloom>" LLVM_OPT="${LLVM_TOOLS_BINARY_DIR}/opt")

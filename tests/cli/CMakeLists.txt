irloom_tests(cli LINK Qt6::Test GTest::gtest_main PRECOMPILE <QJsonObject> <QProcess> <QTemporaryDir> <QTest>)
add_dependencies(cli_tests irloom)
target_compile_definitions(cli_tests PRIVATE IRLOOM_PROGRAM="$<TARGET_FILE:irloom>" LLVM_OPT="${LLVM_TOOLS_BINARY_DIR}/opt")
target_compile_definitions(cli_tests PRIVATE
    IRLOOM_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures" C_COMPILER="${CMAKE_C_COMPILER}"
    CLANG="${IRLOOM_BITCODE_COMPILER}"
    CXX_COMPILER="${CMAKE_CXX_COMPILER}" LLVM_HEADERS="${LLVM_INCLUDE_DIR}" LLVM_LIBRARY="$<TARGET_FILE:LLVM>")
target_compile_definitions(cli_tests PRIVATE IRLOOM_SAMPLE_PLUGIN="$<TARGET_FILE:sample_plugin>")
add_dependencies(cli_tests sample_plugin)

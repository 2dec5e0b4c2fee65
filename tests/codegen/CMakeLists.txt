irloom_tests(codegen LINK irloom_work Qt6::Test PRECOMPILE ${IRLOOM_LLVM_HEADERS} <QProcess> <QTest> <QTimer>)
add_dependencies(codegen_tests irloom-worker)
target_compile_definitions(codegen_tests PRIVATE IRLOOM_STEP_CASES="${CMAKE_CURRENT_SOURCE_DIR}/step")

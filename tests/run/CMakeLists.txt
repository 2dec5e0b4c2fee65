irloom_tests(run LINK irloom_views Qt6::Test PRECOMPILE ${IRLOOM_LLVM_HEADERS} <QApplication> <QTest>)
add_dependencies(run_tests irloom-worker)

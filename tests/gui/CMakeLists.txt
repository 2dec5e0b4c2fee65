irloom_tests(gui LINK irloom_app irloom_gui_support PRECOMPILE <llvm/IR/Module.h> <QtWidgets> <QTest>)
target_compile_definitions(gui_tests PRIVATE IRLOOM_OPT="${LLVM_TOOLS_BINARY_DIR}/opt")
add_dependencies(gui_tests irloom-worker)

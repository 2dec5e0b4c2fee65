irloom_tests(monkey LINK irloom_app irloom_gui_support PRECOMPILE <llvm/IR/Module.h> <QtWidgets> <QTest>)
add_dependencies(monkey_tests irloom-worker)

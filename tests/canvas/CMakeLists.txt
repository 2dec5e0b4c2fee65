irloom_tests(canvas LINK irloom_gui_support PRECOMPILE <llvm/IR/Module.h> <QtWidgets> <QTest>)

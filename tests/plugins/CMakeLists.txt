add_library(sample_plugin MODULE SamplePlugin.cpp)
set_target_properties(sample_plugin PROPERTIES AUTOMOC OFF)
target_include_directories(sample_plugin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

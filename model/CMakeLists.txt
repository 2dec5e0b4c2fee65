irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_library(irloom_model STATIC ${sources})
target_link_libraries(irloom_model PUBLIC irloom_llvm Qt6::Core)
target_precompile_headers(irloom_model PRIVATE ${IRLOOM_STD_HEADERS} ${IRLOOM_LLVM_HEADERS} <QObject> <QString>)

irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_library(irloom_model STATIC ${sources})
target_link_libraries(irloom_model PUBLIC irloom_llvm Qt6::Core)
target_precompile_headers(irloom_model PRIVATE ${IRLOOM_STD_HEADERS} ${IRLOOM_LLVM_HEADERS} ${IRLOOM_MODEL_HEADERS}
    <llvm/IR/DebugInfoMetadata.h> <model/catalogue/Catalogue.h> <model/journal/Transaction.h> <QObject> <QString>)

# dtl 1.20 assigns to a member in a const function that nobody calls, which clang rejects as soon as it parses it.
set_source_files_properties(core/LineDiff.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
    "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")

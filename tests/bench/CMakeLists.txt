find_package(benchmark REQUIRED)

irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_executable(benchmarks ${sources})
target_link_libraries(benchmarks PRIVATE irloom_app irloom_work Qt6::Test benchmark::benchmark)
target_compile_definitions(benchmarks PRIVATE LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}" IRLOOM_BENCH="${CMAKE_CURRENT_SOURCE_DIR}")
target_precompile_headers(benchmarks PRIVATE ${IRLOOM_STD_HEADERS} <llvm/IR/Module.h> <QtWidgets> <QTest>)
add_dependencies(benchmarks irloom irloom-worker)

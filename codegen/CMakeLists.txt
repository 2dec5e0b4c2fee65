irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")

# The window and the command line do not link what runs in the worker, and so cannot call it by mistake.
set(worker_sources ${sources})
list(FILTER sources EXCLUDE REGEX "/codegen/worker/")
list(FILTER worker_sources INCLUDE REGEX "/codegen/worker/.+/")

add_library(irloom_codegen STATIC ${sources})
target_link_libraries(irloom_codegen PUBLIC irloom_model)
target_precompile_headers(irloom_codegen PRIVATE
    ${IRLOOM_STD_HEADERS} ${IRLOOM_LLVM_HEADERS} ${IRLOOM_MODEL_HEADERS} <chrono> <codegen/jobs/Reading.h>
    <codegen/jobs/Wire.h> <QCoreApplication> <QProcess> <QTimer>)

cmake_path(ABSOLUTE_PATH IRLOOM_WORKER_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE worker_dir)
cmake_path(RELATIVE_PATH worker_dir BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}")
set_source_files_properties(client/Worker.cpp PROPERTIES COMPILE_DEFINITIONS IRLOOM_BIN_TO_WORKER="${worker_dir}")

find_library(Z3 z3 REQUIRED)
add_library(irloom_work STATIC ${worker_sources})
set_target_properties(irloom_work PROPERTIES AUTOMOC OFF)
target_link_libraries(irloom_work PUBLIC irloom_codegen PRIVATE irloom_runtime "${Z3}")
target_precompile_headers(irloom_work REUSE_FROM irloom_codegen)

add_executable(irloom-worker worker/Main.cpp)
target_link_libraries(irloom-worker PRIVATE irloom_work)

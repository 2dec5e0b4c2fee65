irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
list(FILTER sources EXCLUDE REGEX "/WorkerMain\\.cpp$")
add_library(irloom_codegen STATIC ${sources})
target_link_libraries(irloom_codegen PUBLIC irloom_model)
target_precompile_headers(irloom_codegen PRIVATE
    ${IRLOOM_STD_HEADERS} ${IRLOOM_LLVM_HEADERS} <chrono> <QCoreApplication> <QProcess> <QTimer>)

cmake_path(ABSOLUTE_PATH IRLOOM_WORKER_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE worker_dir)
cmake_path(RELATIVE_PATH worker_dir BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}")
set_source_files_properties(worker/Worker.cpp PROPERTIES COMPILE_DEFINITIONS IRLOOM_BIN_TO_WORKER="${worker_dir}")

add_executable(irloom-worker WorkerMain.cpp)
target_link_libraries(irloom-worker PRIVATE irloom_codegen)

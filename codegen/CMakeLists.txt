irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
list(FILTER sources EXCLUDE REGEX "/WorkerMain\\.cpp$")
add_library(irloom_codegen STATIC ${sources})
target_link_libraries(irloom_codegen PUBLIC irloom_model)
target_precompile_headers(irloom_codegen PRIVATE
    ${IRLOOM_STD_HEADERS} ${IRLOOM_LLVM_HEADERS} <chrono> <QCoreApplication> <QProcess> <QTimer>)

add_executable(irloom-worker WorkerMain.cpp)
target_link_libraries(irloom-worker PRIVATE irloom_codegen)

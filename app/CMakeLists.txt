find_package(CLI11 REQUIRED)

irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
list(FILTER sources EXCLUDE REGEX "/app/main\\.cpp$")
add_library(irloom_app STATIC ${sources})
target_link_libraries(irloom_app PUBLIC irloom_views Qt6::Widgets PRIVATE CLI11::CLI11)
target_compile_definitions(irloom_app PRIVATE IRLOOM_VERSION="${PROJECT_VERSION}")
target_precompile_headers(irloom_app PRIVATE
    ${IRLOOM_STD_HEADERS} ${IRLOOM_LLVM_HEADERS} ${IRLOOM_MODEL_HEADERS} ${IRLOOM_VIEWS_HEADERS}
    <app/workspace/Workspace.h>)
target_compile_options(irloom_app PRIVATE ${IRLOOM_LIGHT_OPTIMISATION})

add_executable(irloom main.cpp)
target_link_libraries(irloom PRIVATE irloom_app)
add_dependencies(irloom irloom-worker)

file(GLOB builtIn CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/resources/examples/*.ll" "${PROJECT_SOURCE_DIR}/resources/lessons/*.ll")
qt_add_resources(irloom_app resources PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${builtIn})
file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
qt_add_resources(irloom_app manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual})

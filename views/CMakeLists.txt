irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")

# The layout is pure geometry: as a library of its own it cannot come to depend on LLVM or Qt.
irloom_sources(layout_sources "${CMAKE_CURRENT_SOURCE_DIR}/layout")
list(REMOVE_ITEM sources ${layout_sources})
add_library(irloom_layout STATIC ${layout_sources})
set_target_properties(irloom_layout PROPERTIES AUTOMOC OFF)
# The stable sorts of libstdc++ 12 call a function that it has itself deprecated, and clang says so.
target_compile_options(irloom_layout PRIVATE -Wno-deprecated-declarations)
target_precompile_headers(irloom_layout PRIVATE ${IRLOOM_STD_HEADERS})

add_library(irloom_views STATIC ${sources})
target_link_libraries(irloom_views PUBLIC
    irloom_model irloom_codegen irloom_layout Qt6::Widgets Qt6::Svg)
target_precompile_headers(irloom_views PRIVATE
    ${IRLOOM_STD_HEADERS} ${IRLOOM_LLVM_HEADERS} ${IRLOOM_MODEL_HEADERS} ${IRLOOM_VIEWS_HEADERS})
target_compile_options(irloom_views PRIVATE ${IRLOOM_LIGHT_OPTIMISATION})

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(irloom_views icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons})

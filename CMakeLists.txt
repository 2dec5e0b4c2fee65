cmake_minimum_required(VERSION 3.25)
project(irloom VERSION 0.1.0 DESCRIPTION "A graph editor for LLVM IR" LANGUAGES C CXX)

option(IRLOOM_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")

# LLVM's package file accepts "22.1" and refuses "22".
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg)

include(GNUInstallDirs)
# Users do not start the worker, so it is kept off their PATH.
set(IRLOOM_WORKER_DIR "${CMAKE_INSTALL_LIBEXECDIR}/irloom")

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        "${CCACHE}")
    add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${IRLOOM_WERROR}>:-Werror>)
# Qt's `emit` macro breaks the ORC headers.
add_compile_definitions(QT_NO_KEYWORDS)
include_directories("${PROJECT_SOURCE_DIR}")

# Not `llvm-config --cxxflags`: that brings C++17 and -fno-exceptions, and RapidCheck throws.
add_library(irloom_llvm INTERFACE)
target_include_directories(irloom_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(irloom_llvm INTERFACE LLVM)

# The sources of a folder are compiled together, a few at a time: most of the work is in what they all instantiate from
# the same headers. So two files of one folder cannot have different things under one name.
function(irloom_group_sources)
    set(batch_size 12)
    list(FILTER ARGN INCLUDE REGEX "\\.cpp$")
    foreach(source ${ARGN})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" name)
        list(LENGTH seen_${name} count)
        list(APPEND seen_${name} "${source}")
        math(EXPR batch "${count} / ${batch_size}")
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${name}_${batch}")
    endforeach()
endfunction()

# Sets `out` to every source and header below `folder`.
function(irloom_sources out folder)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    set(${out} ${found} PARENT_SCOPE)
    irloom_group_sources(${found})
    # AUTOMOC does not notice a header that a glob has added, but it runs again when a list file changes.
    file(CONFIGURE OUTPUT "${out}.cmake" CONTENT "# ${found}\n")
    include("${CMAKE_CURRENT_BINARY_DIR}/${out}.cmake")
endfunction()

set(IRLOOM_STD_HEADERS
    <algorithm> <deque> <functional> <map> <memory> <optional> <ranges> <set> <span> <string> <unordered_map>
    <unordered_set> <variant> <vector>)
set(IRLOOM_LLVM_HEADERS
    <llvm/IR/Constants.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h> <llvm/IR/Instructions.h> <llvm/IR/Module.h>
    <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/ADT/SetVector.h> <llvm/ADT/StringExtras.h>
    <llvm/ADT/StringSet.h> <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h>)
# Nearly every source of a layer includes these, so a change to one rebuilds it anyway.
set(IRLOOM_MODEL_HEADERS
    <model/core/Names.h> <model/core/Refusal.h> <model/core/Snapshot.h> <model/diagnostics/Diagnostic.h>
    <model/journal/Edit.h>)
set(IRLOOM_VIEWS_HEADERS
    <QtWidgets> <codegen/client/WorkerPool.h> <codegen/jobs/Reading.h> <model/listing/Listing.h>
    <views/canvas/scene/GraphScene.h> <views/editor/Editor.h> <views/theme/Theme.h>)

# For code that spends its time in Qt. It compiles sooner.
set(IRLOOM_LIGHT_OPTIMISATION $<$<CONFIG:Release>:-O1>)

set(CMAKE_AUTOMOC ON)
# The moc of Qt 6.4 fails in libstdc++'s headers if it has the compiler's macros, or meets one before these macros.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
set(CMAKE_AUTOMOC_MOC_OPTIONS --include bits/c++config.h)
foreach(layer runtime model codegen views app)
    add_subdirectory(${layer})
endforeach()
include(packaging/Install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

function(irloom_use_groups folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    set_property(TARGET ${targets} PROPERTY UNITY_BUILD ON)
    set_property(TARGET ${targets} PROPERTY UNITY_BUILD_MODE GROUP)
    get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(subfolder ${subfolders})
        irloom_use_groups("${subfolder}")
    endforeach()
endfunction()
irloom_use_groups("${PROJECT_SOURCE_DIR}")

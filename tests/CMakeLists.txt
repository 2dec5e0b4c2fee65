find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

# Makes `<name>_tests` from the sources in the current folder. Properties are seeded, and no test needs a display.
function(irloom_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;PRECOMPILE")
    irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE ${arg_LINK} GTest::gmock GTest::gtest "${RAPIDCHECK}")
    target_precompile_headers(${name}_tests PRIVATE
        ${IRLOOM_STD_HEADERS} <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h> ${arg_PRECOMPILE})
    gtest_discover_tests(${name}_tests TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST
        PROPERTIES TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=20261225")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()

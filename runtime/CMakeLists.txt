# The stepper's library is bitcode, so LLVM's own clang compiles it, whichever compiler builds the rest.
find_program(IRLOOM_BITCODE_COMPILER clang++ PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)
find_program(IRLOOM_BITCODE_LINKER llvm-link PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

# Compiles SOURCES together into `<name>.bc`. clang-tidy and editors read compile_flags.txt too.
function(irloom_bitcode name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    list(TRANSFORM arg_SOURCES REPLACE ".+" "#include \"\\0\"\n")
    string(JOIN "" includes ${arg_SOURCES})
    file(CONFIGURE OUTPUT "${stem}.cxx" CONTENT "${includes}")
    add_custom_command(OUTPUT "${stem}.bc"
        COMMAND "${IRLOOM_BITCODE_COMPILER}" "-I${PROJECT_SOURCE_DIR}" "@${CMAKE_CURRENT_SOURCE_DIR}/compile_flags.txt"
            $<$<BOOL:${IRLOOM_WERROR}>:-Werror> -O1 -fno-strict-aliasing -fno-stack-protector -fno-sized-deallocation
            -Xclang -disable-lifetime-markers -Xclang -mno-constructor-aliases ${arg_FLAGS}
            -MD -MF "${stem}.d" -c -emit-llvm "${stem}.cxx" -o "${stem}.bc"
        DEPENDS "${stem}.cxx" compile_flags.txt
        DEPFILE "${stem}.d"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

file(GLOB abi_sources CONFIGURE_DEPENDS abi/*.cpp)
irloom_bitcode(abi SOURCES ${abi_sources} FLAGS -nostdinc --target=x86_64-linux-gnu)
irloom_bitcode(apple_arm_abi SOURCES ${abi_sources} FLAGS -nostdinc --target=arm64-apple-macos11)

irloom_bitcode(heap SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/heap/Operators.cpp" FLAGS -nostdinc --target=x86_64-linux-gnu)

file(GLOB std_sources CONFIGURE_DEPENDS std/*.cpp)
irloom_bitcode(std20 SOURCES ${std_sources})
# Some members of strings and their streams have other signatures before C++20.
irloom_bitcode(std14 SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/std/Strings.cpp" FLAGS -std=gnu++14)
add_custom_command(OUTPUT std.bc
    COMMAND "${IRLOOM_BITCODE_LINKER}" std20.bc std14.bc -o std.bc
    DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/std20.bc" "${CMAKE_CURRENT_BINARY_DIR}/std14.bc"
    VERBATIM)

# The bytes of each file lie between the symbols `irloom_<stem>_begin` and `irloom_<stem>_end`.
set(embedded abi.bc apple_arm_abi.bc heap.bc std.bc)
list(TRANSFORM embedded PREPEND "${CMAKE_CURRENT_BINARY_DIR}/")
list(APPEND embedded "${CMAKE_CURRENT_SOURCE_DIR}/c/sorting.ll")
set(assembly "")
foreach(file ${embedded})
    cmake_path(GET file STEM stem)
    string(CONFIGURE [[
__asm__(".pushsection .rodata; .balign 8; .globl irloom_@stem@_begin, irloom_@stem@_end\n"
        "irloom_@stem@_begin: .incbin \"@file@\"\n"
        "irloom_@stem@_end: .popsection");
]] lines @ONLY)
    string(APPEND assembly "${lines}")
endforeach()
file(GENERATE OUTPUT embedded.c CONTENT "${assembly}")
add_library(irloom_runtime STATIC "${CMAKE_CURRENT_BINARY_DIR}/embedded.c" ${embedded})
set_target_properties(irloom_runtime PROPERTIES AUTOMOC OFF)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/embedded.c" PROPERTIES OBJECT_DEPENDS "${embedded}")

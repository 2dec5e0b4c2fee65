# Makes an installed prefix self-contained: cmake -DPREFIX=DIR -DQT_PLUGINS=DIR -P Bundle.cmake
# It asks dpkg for the fonts and the licences, and so works on Debian.
cmake_minimum_required(VERSION 3.25)

function(output_of out)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" lines "${text}")
    set(${out} ${lines} PARENT_SCOPE)
endfunction()

# Copies a file of the system, and notes its package.
function(take file destination)
    file(REAL_PATH "${file}" real)
    cmake_path(GET destination PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    file(COPY_FILE "${real}" "${destination}")
    # dpkg knows some files only under /lib, which is a link to /usr/lib.
    string(REGEX REPLACE "^/usr" "*" pattern "${real}")
    output_of(owners dpkg-query --search "${pattern}")
    list(GET owners 0 owner)
    string(REGEX REPLACE "[:,].*" "" owner "${owner}")
    set_property(GLOBAL APPEND PROPERTY packages "${owner}")
endfunction()

file(GLOB programs "${PREFIX}/bin/*" "${PREFIX}/libexec/irloom/*")
set(plugins
    platforms/libqxcb.so platforms/libqoffscreen.so imageformats/libqsvg.so iconengines/libqsvgicon.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so platforminputcontexts/libibusplatforminputcontextplugin.so)
foreach(plugin ${plugins})
    take("${QT_PLUGINS}/${plugin}" "${PREFIX}/lib/plugins/${plugin}")
endforeach()
file(WRITE "${PREFIX}/bin/qt.conf" "[Paths]\nPrefix = ..\nPlugins = lib/plugins\n")

# The C and C++ libraries stay the machine's: programs that irloom runs were compiled against those.
list(TRANSFORM plugins PREPEND "${QT_PLUGINS}/")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins}
    RESOLVED_DEPENDENCIES_VAR libraries
    CONFLICTING_DEPENDENCIES_PREFIX twice
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|pthread|rt|resolv|stdc\\+\\+|gcc_s)\\.so")
# /lib and /usr/lib are one folder.
foreach(name ${twice_FILENAMES})
    list(GET twice_${name} 0 library)
    list(APPEND libraries "${library}")
endforeach()
file(GLOB atomics "/usr/lib/x86_64-linux-gnu/libatomic.so.1")
foreach(library ${libraries} ${atomics})
    cmake_path(GET library FILENAME name)
    take("${library}" "${PREFIX}/lib/${name}")
    # A library's own path would hide the program's.
    output_of(path patchelf --print-rpath "${PREFIX}/lib/${name}")
    if(path)
        output_of(unused patchelf --remove-rpath "${PREFIX}/lib/${name}")
    endif()
endforeach()
# Unlike a RUNPATH, an RPATH also serves the libraries, and goes before LD_LIBRARY_PATH.
foreach(program ${programs})
    cmake_path(GET program PARENT_PATH folder)
    file(RELATIVE_PATH way "${folder}" "${PREFIX}/lib")
    output_of(unused patchelf --force-rpath --set-rpath "$ORIGIN/${way}" "${program}")
endforeach()

# DejaVu has the signs that the others lack.
output_of(fonts dpkg-query --listfiles fonts-inter fonts-jetbrains-mono fonts-dejavu-core)
list(FILTER fonts INCLUDE REGEX "/((Inter|JetBrainsMono(NL)?)-(Regular|Italic|Medium|SemiBold|Bold)|DejaVuSans)\\.(otf|ttf)$")
foreach(font ${fonts})
    cmake_path(GET font FILENAME name)
    take("${font}" "${PREFIX}/share/irloom/fonts/${name}")
endforeach()
file(COPY "${CMAKE_CURRENT_LIST_DIR}/fonts.conf" DESTINATION "${PREFIX}/share/irloom")

set(licences "${PREFIX}/share/doc/irloom/licences")
get_property(packages GLOBAL PROPERTY packages)
list(REMOVE_DUPLICATES packages)
list(SORT packages)
file(COPY /usr/share/common-licenses DESTINATION "${licences}")
file(WRITE "${licences}/README"
    "Besides irloom, this archive holds files from these packages of Debian. Each has its licence in this folder, and\n"
    "common-licenses has the texts that those refer to. The libraries are shared ones, and can be replaced.\n"
    "`apt-get source SOURCE=VERSION` gives a package's source, as does https://snapshot.debian.org.\n\n")
foreach(package ${packages})
    file(COPY_FILE "/usr/share/doc/${package}/copyright" "${licences}/${package}")
    output_of(origin dpkg-query --show "--showformat=\${source:Package}=\${source:Version}\n" "${package}")
    list(GET origin 0 origin)
    file(APPEND "${licences}/README" "${package}: ${origin}\n")
endforeach()

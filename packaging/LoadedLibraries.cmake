# CPack runs this. It adds the packages of what is loaded at run time, which dpkg-shlibdeps cannot see. dpkg is asked
# for their names, because Qt's plugins move from one package to another between releases.

execute_process(
    COMMAND dpkg-query --search
        "*/qt6/plugins/platforms/libqxcb.so"
        "*/qt6/plugins/platforms/libqoffscreen.so"
        "*/qt6/plugins/imageformats/libqsvg.so"
        "*/qt6/plugins/iconengines/libqsvgicon.so"
        "/usr/lib/*-linux-*/libatomic.so.1"
    OUTPUT_VARIABLE owners
    OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" packages "${owners}")
list(TRANSFORM packages REPLACE ":.*" "")
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

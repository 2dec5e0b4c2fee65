# What `cmake --install` copies, and the Debian package that CPack makes of it.

set(data "${CMAKE_INSTALL_DATADIR}")

install(TARGETS irloom)
install(TARGETS irloom-worker DESTINATION "${IRLOOM_WORKER_DIR}")
install(FILES packaging/irloom.desktop DESTINATION "${data}/applications")
install(FILES packaging/irloom.xml DESTINATION "${data}/mime/packages")
install(FILES resources/icons/irloom.svg DESTINATION "${data}/icons/hicolor/scalable/apps")

# The program has these built in. The copies are for the command line.
install(DIRECTORY resources/ DESTINATION "${data}/irloom" FILES_MATCHING PATTERN "*.ll" PATTERN icons EXCLUDE)
install(DIRECTORY course DESTINATION "${data}/irloom" USE_SOURCE_PERMISSIONS)

install(FILES packaging/completions/irloom DESTINATION "${data}/bash-completion/completions")
install(FILES packaging/completions/_irloom DESTINATION "${data}/zsh/vendor-completions")

install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

set(manual "${PROJECT_BINARY_DIR}/irloom.1")
configure_file(packaging/irloom.1.in "${manual}" @ONLY)
file(ARCHIVE_CREATE OUTPUT "${manual}.gz" PATHS "${manual}" FORMAT raw COMPRESSION GZip)
install(FILES "${manual}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

# Debian demands an address, and this domain is reserved for ones that do not exist.
set(CPACK_PACKAGE_CONTACT "The irloom project <irloom@irloom.invalid>" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION
    "irloom shows a function as a graph of blocks that can be edited by dragging
and typing, with LLVM's verdict after every edit. It runs and steps through
functions, shows what each optimisation pass does, and grades exercises.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/LoadedLibraries.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-22, fonts-inter, fonts-jetbrains-mono")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS qt6-wayland)
include(CPack)

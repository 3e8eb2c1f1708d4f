include(GNUInstallDirs)

install(TARGETS searchlight)
install(FILES searchlight.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/assets/searchlight.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES searchlight.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/third_party/README.md TYPE DOC RENAME copyright)

# What ends up inside the program carries its notice along. The notices come from the packages that were built in.
foreach(package fonts-font-awesome fonts-inter fonts-jetbrains-mono libcli11-dev libfmt-dev libhwy-dev libimgui-dev
                libstb-dev nlohmann-json3-dev python3-glad)
    set(notice /usr/share/doc/${package}/copyright)
    if(EXISTS ${notice})
        file(REAL_PATH ${notice} notice)
        install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package})
    else()
        install(CODE "message(WARNING \"No ${notice}: add that licence notice before passing this build on\")")
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Searchlight project")
set(CPACK_PACKAGE_DESCRIPTION "A debugger for the searches that solve Advent of Code puzzles. It steps
them forwards and back, explains wrong answers and exports animations.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see: GL and its drivers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, ffmpeg, zenity")
include(CPack)

enable_language(RC)

set(icon ${CMAKE_CURRENT_BINARY_DIR}/searchlight.ico)
set(drawing ${PROJECT_SOURCE_DIR}/assets/searchlight.svg)
foreach(size 16 24 32 48 64 256)
    list(APPEND draw_each_size COMMAND rsvg-convert --width ${size} --height ${size} --output ${size}.png ${drawing})
    list(APPEND pictures ${size}.png)
endforeach()
add_custom_command(OUTPUT ${icon} DEPENDS ${drawing} ${draw_each_size}
    COMMAND icotool --create --output ${icon} ${pictures} VERBATIM)
configure_file(searchlight.rc.in searchlight.rc @ONLY)
add_library(resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/searchlight.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/searchlight.rc PROPERTIES
    OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_SOURCE_DIR}/searchlight.manifest")
target_link_libraries(searchlight PRIVATE resources)

install(TARGETS searchlight DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/third_party/README.md DESTINATION notices)
install(DIRECTORY /usr/share/common-licenses DESTINATION notices REGEX "/(GFDL|GPL|LGPL)$" EXCLUDE) # all but the links

# Each library is inside the program, so each carries its notice along.
file(GLOB source_notices ${PROJECT_BINARY_DIR}/sources/*/debian/copyright)
foreach(notice ${source_notices})
    string(REGEX REPLACE ".*/([^/]+)/debian/copyright" "\\1" package ${notice})
    install(FILES ${notice} DESTINATION notices RENAME ${package}.txt)
endforeach()
foreach(package fonts-font-awesome fonts-inter fonts-jetbrains-mono gcc-mingw-w64-base libcli11-dev libz-mingw-w64-dev
                mingw-w64-common nlohmann-json3-dev python3-glad)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION notices RENAME ${package}.txt)
endforeach()

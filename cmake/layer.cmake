# Settings for the project's own code, kept away from generated and packaged code.
add_library(project_options INTERFACE)
target_include_directories(project_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(project_options INTERFACE
    -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local -Wno-restrict>
    $<$<BOOL:${SEARCHLIGHT_WERROR}>:-Werror>)

# add_layer(NAME FOLDERS folder... [USES target...]): a library of all the sources under the folders.
# A layer can link only to what it names, which keeps the data flowing one way.
function(add_layer name)
    cmake_parse_arguments(LAYER "" "" "FOLDERS;USES" ${ARGN})
    list(TRANSFORM LAYER_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${LAYER_FOLDERS})
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC project_options ${LAYER_USES})
endfunction()

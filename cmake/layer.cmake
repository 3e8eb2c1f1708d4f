# Settings for the project's own code, kept away from generated and packaged code.
add_library(project_options INTERFACE)
target_include_directories(project_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(project_options INTERFACE
    -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local -Wno-restrict -Wno-subobject-linkage>
    $<$<BOOL:${SEARCHLIGHT_WERROR}>:-Werror>)

# add_folders(TARGET folder...): gives the target all the sources under the folders.
# Most of a file's compile time goes to its headers, so the files of one folder, or of one puzzle's solvers, are
# compiled as one unit. Their private names must therefore differ.
function(add_folders target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SEARCHLIGHT_UNITY} UNITY_BUILD_MODE GROUP
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    foreach(source ${sources})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(REGEX REPLACE "^(solvers/[^/]+)/.*" "\\1" folder ${folder})
        string(MAKE_C_IDENTIFIER ${folder} group)
        # Highway has such a file include itself, once for each instruction set.
        file(STRINGS ${source} repeats_itself REGEX "hwy/foreach_target.h")
        if(NOT repeats_itself)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        elseif(SEARCHLIGHT_SANITIZE)
            # Unoptimised, each vector operation is a call and a checked copy.
            set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O1)
        endif()
    endforeach()
endfunction()

# add_layer(NAME FOLDERS folder... [USES target...]): a library of all the sources under the folders.
# A layer can link only to what it names, which keeps the data flowing one way.
function(add_layer name)
    cmake_parse_arguments(LAYER "" "" "FOLDERS;USES" ${ARGN})
    add_library(${name} STATIC)
    add_folders(${name} ${LAYER_FOLDERS})
    target_link_libraries(${name} PUBLIC project_options ${LAYER_USES})
endfunction()

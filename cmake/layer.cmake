# Settings for the project's own code, kept away from generated and packaged code.
add_library(project_options INTERFACE)
target_include_directories(project_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(project_options INTERFACE
    -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local -Wno-restrict -Wno-subobject-linkage>
    $<$<BOOL:${SEARCHLIGHT_WERROR}>:-Werror>)

set(this_system linux)
set(other_system windows)
if(WIN32)
    set(this_system windows)
    set(other_system linux)
    # Windows 10, with its wide functions, and without the macros min and max.
    target_compile_definitions(project_options INTERFACE _WIN32_WINNT=0x0A00 UNICODE WIN32_LEAN_AND_MEAN NOMINMAX)
endif()

# find_code(VARIABLE path...): the sources and headers among the paths, which are files or folders. A folder
# named linux or windows counts only on that system.
function(find_code variable)
    set(files "")
    foreach(path ${ARGN})
        cmake_path(ABSOLUTE_PATH path)
        if(IS_DIRECTORY ${path})
            file(GLOB_RECURSE found CONFIGURE_DEPENDS ${path}/*.cpp ${path}/*.hpp)
            foreach(file ${found})
                cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
                if(NOT name MATCHES "/${other_system}/")
                    list(APPEND files ${file})
                endif()
            endforeach()
        else()
            list(APPEND files ${path})
        endif()
    endforeach()
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# add_code(TARGET file...): gives the target the sources among the files.
# Most of a file's compile time goes to its headers, so a target's files in one folder, such as app/shell, and its
# subfolders are compiled as one unit. Their private names must therefore differ.
function(add_code target)
    set(sources ${ARGN})
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SEARCHLIGHT_UNITY} UNITY_BUILD_MODE GROUP
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    foreach(source ${sources})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        # The macros of windows.h must not reach the code that is common to the systems.
        if(NOT folder MATCHES "/windows$")
            string(REGEX REPLACE "^([^/]+/[^/]+)/.*" "\\1" folder ${folder})
        endif()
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

# add_layer(NAME PATHS path... [EXCEPT file...] [USES target...]): a library of the code at the paths.
# It may include and link only its own files and those of the layers that it uses, directly or through others, which
# keeps the data flowing one way. Those layers must have been added before it.
function(add_layer name)
    cmake_parse_arguments(LAYER "" "" "PATHS;EXCEPT;USES" ${ARGN})
    find_code(files ${LAYER_PATHS})
    find_code(excepted ${LAYER_EXCEPT})
    list(REMOVE_ITEM files ${excepted})
    add_library(${name} STATIC)
    add_code(${name} ${files})
    target_link_libraries(${name} PUBLIC project_options ${LAYER_USES})

    string(REPLACE "${PROJECT_SOURCE_DIR}/" "" own "${files}")
    set(visible ${own})
    list(FILTER visible INCLUDE REGEX "\\.hpp$")
    foreach(used ${LAYER_USES})
        get_property(headers GLOBAL PROPERTY visible_to_${used})
        list(APPEND visible ${headers})
    endforeach()
    list(REMOVE_DUPLICATES visible)
    set_property(GLOBAL PROPERTY visible_to_${name} ${visible})

    # A target of its own: as a part of the library, the check would make compiling wait for the lower layers.
    set(script ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}_includes.checked)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script}
        COMMAND ${CMAKE_COMMAND} -DLAYER=${name} "-DFILES=${own}" "-DVISIBLE=${visible}" -P ${script}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Checking the includes of ${name}" VERBATIM)
    add_custom_target(${name}_includes DEPENDS ${stamp})
    add_dependencies(${name} ${name}_includes)
endfunction()

# find_folders(VARIABLE parent [except...]): the names of the folders in `parent` that hold sources.
function(find_folders variable parent)
    cmake_path(ABSOLUTE_PATH parent)
    file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${parent} ${parent}/*/*.cpp)
    list(TRANSFORM folders REPLACE "/.*" "")
    list(REMOVE_DUPLICATES folders)
    list(REMOVE_ITEM folders ${ARGN})
    set(${variable} ${folders} PARENT_SCOPE)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/find.cmake)

# add_layer(NAME PATHS path... [EXCEPT file...] [USES name...]): declares the code at the paths as a layer.
# It may include only its own files and those of the layers that it uses, directly or through others, which keeps the
# data flowing one way. Those layers must have been added before it. The libraries imgui, glad and GLFW count as layers.
function(add_layer name)
    cmake_parse_arguments(LAYER "" "" "PATHS;EXCEPT;USES" ${ARGN})
    find_code(files ${LAYER_PATHS})
    find_code(excepted ${LAYER_EXCEPT})
    list(REMOVE_ITEM files ${excepted})
    set_property(GLOBAL APPEND PROPERTY layered_files ${files})

    string(REPLACE "${PROJECT_SOURCE_DIR}/" "" own "${files}")
    set(visible ${own})
    list(FILTER visible INCLUDE REGEX "\\.hpp$")
    foreach(used ${LAYER_USES})
        get_property(headers GLOBAL PROPERTY visible_to_${used})
        list(APPEND visible ${used} ${headers})
    endforeach()
    list(REMOVE_DUPLICATES visible)
    set_property(GLOBAL PROPERTY visible_to_${name} ${visible})
    set_property(GLOBAL APPEND_STRING PROPERTY layer_checks "check_includes(${name} \"${own}\" \"${visible}\")\n")
endfunction()

# check_layers(TARGET): a target that fails if any layer so far includes what it may not.
function(check_layers target)
    get_property(files GLOBAL PROPERTY layered_files)
    get_property(checks GLOBAL PROPERTY layer_checks)
    set(checker ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
    set(script ${PROJECT_BINARY_DIR}/check_layers.cmake)
    set(stamp ${PROJECT_BINARY_DIR}/layers.checked)
    file(GENERATE OUTPUT ${script} CONTENT "include(\"${checker}\")\n${checks}")
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${checker} ${script}
        COMMAND ${CMAKE_COMMAND} -P ${script}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Checking the layers" VERBATIM)
    add_custom_target(${target} ALL DEPENDS ${stamp})
endfunction()

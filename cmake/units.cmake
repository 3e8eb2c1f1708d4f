# Most of a file's compile time goes to headers and templates that other files need too. So many files are compiled as
# one unit, and the private names of a namespace must differ across its files.

# add_units(TARGET NAME [COUNT n] [OPTIONS option...] FILES file...): gives the target the sources among the files, as
# so many units.
function(add_units target name)
    cmake_parse_arguments(UNITS "" COUNT "OPTIONS;FILES" COUNT 1 ${ARGN})
    list(FILTER UNITS_FILES INCLUDE REGEX "\\.cpp$")
    list(LENGTH UNITS_FILES total)
    set(index 0)
    set(units "")
    foreach(source ${UNITS_FILES})
        math(EXPR number "1 + ${index} * ${UNITS_COUNT} / ${total}")
        math(EXPR index "${index} + 1")
        set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${name}_${number}.cpp)
        # The macros of windows.h must not reach the code that is common to the systems.
        if(source MATCHES "/windows/[^/]+$")
            set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${name}_windows.cpp)
        endif()
        # Highway has such a file include itself, once for each instruction set.
        file(STRINGS ${source} repeats_itself REGEX "hwy/foreach_target.h")
        if(repeats_itself OR NOT SEARCHLIGHT_UNITY)
            set(unit ${source})
        endif()
        string(APPEND text_of_${unit} "#include \"${source}\" // NOLINT(bugprone-suspicious-include)\n")
        list(APPEND units ${unit})
    endforeach()
    list(REMOVE_DUPLICATES units)
    foreach(unit ${units})
        if(NOT unit IN_LIST UNITS_FILES)
            set(text text_of_${unit})
            file(GENERATE OUTPUT ${unit} CONTENT "${${text}}")
        endif()
    endforeach()
    target_sources(${target} PRIVATE ${units})
    set_source_files_properties(${units} PROPERTIES COMPILE_OPTIONS "${UNITS_OPTIONS}")
endfunction()

# cmake -DLAYER=name -DFILES=file... -DVISIBLE=file... -P check_includes.cmake, in the project's root.
# Fails if one of the layer's files includes a file of the project that is not among the visible ones.
cmake_minimum_required(VERSION 3.22)

set(directive "^[ \t]*#[ \t]*include[ \t]*(\"[^\"]+\"|<(app|solvers|tests)/[^>]+>)")
foreach(file ${FILES})
    file(STRINGS ${file} lines REGEX "${directive}" ENCODING UTF-8)
    foreach(line ${lines})
        if(NOT line MATCHES "${directive}")
            continue() # what followed a semicolon in a comment
        endif()
        string(REGEX REPLACE "[\"<>]" "" included ${CMAKE_MATCH_1})
        if(NOT included IN_LIST VISIBLE)
            # The leading space keeps CMake from wrapping the line.
            message(SEND_ERROR " ${file} includes ${included}, which is not in the layer '${LAYER}' or one that it USES")
        endif()
    endforeach()
endforeach()

cmake_minimum_required(VERSION 3.22)

# Fails if one of the layer's files includes a file of the project, or a library for drawing, that is not visible to it.
function(check_includes layer files visible)
    set(directive "^[ \t]*#[ \t]*include[ \t]*(\"[^\"]+\"|<(app|solvers|tests)/[^>]+>|<(imgui|glad|GLFW))")
    foreach(file ${files})
        file(STRINGS ${file} lines REGEX "${directive}" ENCODING UTF-8)
        foreach(line ${lines})
            if(NOT line MATCHES "${directive}")
                continue() # what followed a semicolon in a comment
            endif()
            string(REGEX REPLACE "[\"<>]" "" included ${CMAKE_MATCH_1})
            if(NOT included IN_LIST visible)
                # The leading space keeps CMake from wrapping the line.
                message(SEND_ERROR " ${file} includes ${included}, which is not in the layer '${layer}' or one that it USES")
            endif()
        endforeach()
    endforeach()
endfunction()

# embed(OUTPUT HEADER FUNCTION name=path...): writes a source file that holds each file. The function, which the
# header declares, gives a file by its name.
function(embed output header function)
    set(blobs "")
    set(table "")
    set(paths "")
    foreach(entry ${ARGN})
        string(REGEX MATCH "^([^=]+)=(.+)$" matched "${entry}")
        set(name ${CMAKE_MATCH_1})
        set(path ${CMAKE_MATCH_2})
        string(MAKE_C_IDENTIFIER "asset_${name}" symbol)
        string(APPEND blobs "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n.popsection)\");\n"
            "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND table "    if (name == \"${name}\") return {${symbol}, ${symbol}_end};\n")
        list(APPEND paths ${path})
    endforeach()
    configure_file(${PROJECT_SOURCE_DIR}/cmake/assets.cpp.in ${output} @ONLY)
    set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${paths}")
endfunction()

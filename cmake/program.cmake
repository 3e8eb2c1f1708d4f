# The program's code is one target. Its layers say what may include what, and its units say how it is compiled.
include(solvers/layers.cmake)
include(app/layers.cmake)
check_layers(layers)

add_library(code OBJECT)
target_link_libraries(code PUBLIC project_options fmt::fmt ICU::uc ICU::i18n nlohmann_json::nlohmann_json
    Threads::Threads OpenSSL::Crypto PkgConfig::highway PNG::PNG GIF::GIF CLI11::CLI11 glad imgui::imgui glfw
    ${system_libraries})
target_compile_definitions(code PRIVATE SEARCHLIGHT_VERSION="${PROJECT_VERSION}")
# Each instruction set takes time to compile, and nearly every processor with SSSE3 has SSE4 too. The vectors of SVE and
# RVV have no known size, so they cannot be held in arrays. The last resort is scalar code, not emulated vectors.
target_compile_definitions(code PUBLIC HWY_BROKEN_EMU128=1
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Optimising takes most of the build's time, so each file gets only as much as its profile asks for.
# Hot code leads from an input's text to its answers.
set(hot_paths "/fast[/.]" "^solvers/text/(text|pieces)" "^solvers/engine/puzzle" "/method\\.cpp$"
    "^solvers/(racetrack|valves)/(parser|network)")
# Warm code steps, judges, exports, or draws every cell or node. All other code is cold.
set(warm_paths "^solvers/" "^app/export/(gif|palette|trace)" "^app/ui/(camera|changed_tiles|frame|glow|painter|theme)"
    "^app/views/common/(cell_bytes|folded_tree|graph_p|grid_|path_drawing|tree_layout|tree_raster|whole_tree)"
    "^app/views/racetrack/(colouring|jumps|light|shading)")
set(cold_solvers checker diagnosis endings evidence inquiry listing moves origins own_words pasted_.* path_words
    program_.* registry review scan snippets source test_inputs testing trace_origin
    "(racetrack|valves)/diagnosis/diagnose" "(racetrack|vault|valves)/puzzle")
foreach(patterns hot_paths warm_paths cold_solvers)
    list(JOIN ${patterns} "|" ${patterns})
endforeach()
get_property(files GLOBAL PROPERTY layered_files)
foreach(file ${files})
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    if(name MATCHES ${hot_paths})
        list(APPEND hot_files ${file})
    elseif(name MATCHES ${warm_paths} AND NOT name MATCHES "/(${cold_solvers})\\.cpp$")
        list(APPEND warm_files ${file})
    else()
        list(APPEND cold_files ${file})
    endif()
endforeach()

# Each unit repeats some seconds of work, so there are more than three only if cores are many or memory is short.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR count "(${cores} + 1) / 2")
if(count GREATER 4 OR megabytes LESS 10000)
    set(count 4)
endif()
math(EXPR units_that_fit "(${megabytes} + 1999) / 2000")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS units=${units_that_fit})
set_target_properties(code PROPERTIES JOB_POOL_COMPILE units)
# The linker keeps the first copy of a template, so the best optimised units come first.
add_units(code hot OPTIONS ${hot_optimisation} FILES ${hot_files})
add_units(code warm COUNT ${count} OPTIONS ${warm_optimisation} FILES ${warm_files})
add_units(code cold COUNT ${count} OPTIONS ${cold_optimisation} FILES ${cold_files})

set(python_folder ${PROJECT_SOURCE_DIR}/app/tester/python)
file(GLOB_RECURSE python_files CONFIGURE_DEPENDS RELATIVE ${python_folder} ${python_folder}/*.py)
list(JOIN python_files " " python_names)
target_compile_definitions(code PRIVATE PYTHON_FILES="${python_names}")
list(TRANSFORM python_files REPLACE "^(.+)$" "\\1=${python_folder}/\\1")
embed(code python_files searchlight python_file ${python_files})

file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shaders/* assets/tours/*)
list(TRANSFORM assets REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/\\1")
embed(code assets searchlight::gfx asset ${assets}
    fonts/body=${BODY_FONT} fonts/strong=${STRONG_FONT} fonts/mono=${MONO_FONT} fonts/icons=${ICON_FONT})

add_executable(searchlight app/main.cpp)
target_link_libraries(searchlight PRIVATE code)
add_dependencies(searchlight layers)

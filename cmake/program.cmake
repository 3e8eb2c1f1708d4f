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
# RVV have no known size, so they cannot be held in arrays.
target_compile_definitions(code
    PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Only hot code is fully optimised, which takes twice as long.
set(hot_paths "^solvers/" "^app/export/" "/(cell_bytes|grid_marks|tree_raster|changed_tiles)\\.cpp$")
set(cold_paths "^solvers/recording/" "/(inquiry|patterns?|test_inputs|testing|scan|program_.*|pasted_.*|review)\\.cpp$"
    "/(listing|checker|snippets|trace_origin|evidence|puzzle)\\.cpp$")
list(JOIN hot_paths "|" hot_paths)
list(JOIN cold_paths "|" cold_paths)
get_property(files GLOBAL PROPERTY layered_files)
foreach(file ${files})
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    if(name MATCHES ${hot_paths} AND NOT name MATCHES ${cold_paths})
        list(APPEND hot_files ${file})
    else()
        list(APPEND cold_files ${file})
    endif()
endforeach()

# Each unit repeats some seconds of work, so there are more than two only if cores are many or memory is short.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR count "(${cores} + 1) / 2")
if(count GREATER 4 OR megabytes LESS 10000)
    set(count 4)
endif()
math(EXPR units_that_fit "(${megabytes} + 1999) / 2000")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS units=${units_that_fit})
set_target_properties(code PROPERTIES JOB_POOL_COMPILE units)
# The linker keeps the first copy of a template, so the hot units come first.
add_units(code hot COUNT ${count} OPTIONS ${full_optimisation} FILES ${hot_files})
add_units(code cold COUNT ${count} OPTIONS ${light_optimisation} FILES ${cold_files})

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
target_compile_options(searchlight PRIVATE ${light_optimisation})
target_link_libraries(searchlight PRIVATE code)
add_dependencies(searchlight layers)

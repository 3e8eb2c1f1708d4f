add_layer(io PATHS io USES engine OpenSSL::Crypto ${io_libraries})
add_layer(exports PATHS export USES io kit PNG::PNG GIF::GIF)
add_layer(tester PATHS tester USES io events recording ICU::i18n)
set(python_folder ${CMAKE_CURRENT_SOURCE_DIR}/tester/python)
file(GLOB_RECURSE python_files CONFIGURE_DEPENDS RELATIVE ${python_folder} ${python_folder}/*.py)
list(JOIN python_files " " python_names)
target_compile_definitions(tester PRIVATE PYTHON_FILES="${python_names}")
list(TRANSFORM python_files REPLACE "^(.+)$" "\\1=${python_folder}/\\1")
embed(${CMAKE_CURRENT_BINARY_DIR}/python_files.cpp app/tester/python_tools.hpp searchlight::python_file ${python_files})
target_sources(tester PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/python_files.cpp)
target_compile_options(tester PRIVATE ${light_optimisation})
add_layer(model PATHS model USES tester)

add_layer(gfx PATHS gfx USES glad)
file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/tours/*)
list(TRANSFORM assets REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/\\1")
embed(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp app/gfx/assets.hpp searchlight::gfx::asset ${assets}
    fonts/body=${BODY_FONT} fonts/strong=${STRONG_FONT} fonts/mono=${MONO_FONT} fonts/icons=${ICON_FONT})
target_sources(gfx PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

add_layer(ui PATHS ui USES model gfx imgui::imgui)
# The window turns the desktop's input into the types that ui defines, so ui needs no window system.
add_layer(platform PATHS platform USES ui glfw ${platform_libraries})
add_layer(shell PATHS shell USES ui exports)
target_compile_options(shell PRIVATE ${light_optimisation})

# A puzzle's views see the common ones and that puzzle's solvers. Only the registry, `views`, sees them all.
add_layer(common_views PATHS views/common USES ui space)
find_folders(puzzles views common)
foreach(puzzle ${puzzles})
    add_layer(${puzzle}_views PATHS views/${puzzle} USES common_views ${puzzle}_solver)
endforeach()
list(TRANSFORM puzzles APPEND _views)
add_layer(views PATHS views/registry.cpp views/registry.hpp USES common_views ${puzzles})

# The commands that draw are a layer apart, so that the others link no GL.
set(drawing_files cli/drawing.hpp cli/export/render.cpp cli/window.cpp)
add_layer(cli PATHS cli EXCEPT ${drawing_files} USES exports tester CLI11::CLI11)
add_layer(drawing_commands PATHS ${drawing_files} USES cli shell platform views)
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_DEFINITIONS SEARCHLIGHT_VERSION="${PROJECT_VERSION}")
target_compile_options(cli PRIVATE ${light_optimisation})

add_executable(searchlight main.cpp)
target_link_libraries(searchlight PRIVATE drawing_commands solvers)

add_layer(io FOLDERS io USES solvers)
add_layer(exports FOLDERS export USES io PNG::PNG GIF::GIF)
add_layer(model FOLDERS model USES io)

add_layer(gfx FOLDERS gfx USES glad)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/shaders/*)
list(TRANSFORM shaders REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/\\1")
embed(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp ${shaders}
    fonts/body=${BODY_FONT} fonts/strong=${STRONG_FONT} fonts/mono=${MONO_FONT} fonts/icons=${ICON_FONT})
target_sources(gfx PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

add_layer(ui FOLDERS ui USES model gfx imgui::imgui PkgConfig::fontconfig PkgConfig::stb)
add_layer(views FOLDERS views USES ui)
add_layer(shell FOLDERS shell USES ui exports)
add_layer(platform FOLDERS platform USES gfx solvers glfw ${CMAKE_DL_LIBS} PkgConfig::egl)
target_compile_options(shell PRIVATE ${light_optimisation})

# The commands that draw belong to the program, so that the others link no GL.
add_layer(cli FOLDERS cli USES exports CLI11::CLI11)
set(drawing_commands "/cli/(render|window)\\.cpp$")
get_target_property(cli_sources cli SOURCES)
set(program_sources ${cli_sources})
list(FILTER cli_sources EXCLUDE REGEX ${drawing_commands})
list(FILTER program_sources INCLUDE REGEX ${drawing_commands})
set_target_properties(cli PROPERTIES SOURCES "${cli_sources}")
set_source_files_properties(cli/cli.cpp PROPERTIES COMPILE_DEFINITIONS SEARCHLIGHT_VERSION="${PROJECT_VERSION}")
target_compile_options(cli PRIVATE ${light_optimisation})

add_executable(searchlight main.cpp ${program_sources})
target_link_libraries(searchlight PRIVATE cli shell views platform)

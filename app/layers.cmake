add_layer(io PATHS app/io USES engine)
add_layer(exports PATHS app/export USES io kit)
add_layer(tester PATHS app/tester USES io events recording)
add_layer(model PATHS app/model USES tester)

# The commands that draw are a layer apart, so that the others need no GL.
set(drawing_files app/cli/drawing.hpp app/cli/export/render.cpp app/cli/window.cpp)
add_layer(cli PATHS app/cli EXCEPT ${drawing_files} USES exports tester)

add_layer(gfx PATHS app/gfx USES glad)
add_layer(ui PATHS app/ui USES model gfx imgui)
# The window turns the desktop's input into the types that ui defines, so ui needs no window system.
add_layer(platform PATHS app/platform USES ui GLFW)
add_layer(shell PATHS app/shell USES ui exports)

# A puzzle's views see the common ones and that puzzle's solvers. Only the registry, `views`, sees them all.
add_layer(common_views PATHS app/views/common USES ui space)
find_folders(puzzles app/views common)
foreach(puzzle ${puzzles})
    add_layer(${puzzle}_views PATHS app/views/${puzzle} USES common_views ${puzzle}_solver)
endforeach()
list(TRANSFORM puzzles APPEND _views)
add_layer(views PATHS app/views/registry.cpp app/views/registry.hpp USES common_views ${puzzles})

add_layer(drawing_commands PATHS ${drawing_files} USES cli shell platform views)
add_layer(program PATHS app/program.cpp app/program.hpp USES drawing_commands solvers)

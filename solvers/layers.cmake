add_layer(text PATHS solvers/text)
add_layer(engine PATHS solvers/engine USES text)
add_layer(events PATHS solvers/events USES engine)
add_layer(kit PATHS solvers/kit USES engine)
add_layer(recording PATHS solvers/recording USES kit)
add_layer(space PATHS solvers/space USES recording)

# Each other folder is a puzzle, which sees no other. Only the registry, `solvers`, sees them all.
find_folders(puzzles solvers text engine events kit recording space)
foreach(puzzle ${puzzles})
    add_layer(${puzzle}_solver PATHS solvers/${puzzle} USES space)
endforeach()
list(TRANSFORM puzzles APPEND _solver)
add_layer(solvers PATHS solvers/registry.cpp solvers/registry.hpp USES ${puzzles})

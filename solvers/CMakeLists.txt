if(SEARCHLIGHT_SANITIZE MATCHES address)
    add_compile_options(-O1) # their tests would take longer than this does
endif()

add_layer(text PATHS text USES fmt::fmt ICU::uc)
add_layer(engine PATHS engine USES text nlohmann_json::nlohmann_json Threads::Threads)
add_layer(events PATHS events USES engine)
# The kit also brings the libraries that any puzzle may use.
add_layer(kit PATHS kit USES engine OpenSSL::Crypto PkgConfig::highway)
add_layer(recording PATHS recording USES kit)
add_layer(space PATHS space USES recording)

# Each other folder is a puzzle, which sees no other. Only the registry, `solvers`, sees them all.
find_folders(puzzles . text engine events kit recording space)
foreach(puzzle ${puzzles})
    add_layer(${puzzle}_solver PATHS ${puzzle} USES space)
endforeach()
list(TRANSFORM puzzles APPEND _solver)
add_layer(solvers PATHS registry.cpp registry.hpp USES ${puzzles})

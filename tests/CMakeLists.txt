include(GoogleTest)

function(add_folders target)
    find_code(files ${ARGN})
    add_units(${target} ${target} FILES ${files})
endfunction()

if(WIN32)
    set(drive Z:) # Wine's name for the root
endif()
set(program "${drive}$<TARGET_FILE:searchlight>")

# The tests are not layers: they may include anything.
add_library(test_support STATIC)
add_folders(test_support support ../docs/examples/knight.cpp)
target_link_libraries(test_support PUBLIC code GTest::gmock)
target_compile_definitions(test_support PUBLIC SEARCHLIGHT_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}")
# g++ sees uninitialised bytes in every moved std::variant at -O1.
target_compile_options(test_support PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# add_tests(NAME FOLDERS folder... [USES target...]): one test program from the sources under the folders.
function(add_tests name)
    cmake_parse_arguments(TESTS "" "" "FOLDERS;USES" ${ARGN})
    add_executable(${name})
    add_folders(${name} ${TESTS_FOLDERS})
    target_link_libraries(${name} PRIVATE ${TESTS_USES} code test_support GTest::gmock_main)
    target_compile_options(${name} PRIVATE -O0) # their time goes to the libraries
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        PROPERTIES LABELS ${name} TIMEOUT 900)
endfunction()

# A folder of tests/solvers is a program, so that work on one puzzle builds only its tests.
find_folders(folders solvers)
foreach(folder ${folders})
    add_tests(${folder}_solver_tests FOLDERS solvers/${folder})
    target_compile_options(${folder}_solver_tests PRIVATE ${test_optimisation}) # for their brute force
endforeach()

add_tests(export_tests FOLDERS io export)
add_tests(tester_tests FOLDERS tester)
add_tests(cli_tests FOLDERS cli)
add_dependencies(cli_tests searchlight)
target_compile_definitions(cli_tests PRIVATE
    SEARCHLIGHT_PROGRAM="${program}" SEARCHLIGHT_SANITIZE="${SEARCHLIGHT_SANITIZE}")

add_library(test_driver STATIC)
add_folders(test_driver driver)
target_link_libraries(test_driver PUBLIC test_support)
target_compile_definitions(test_driver PUBLIC SEARCHLIGHT_PROGRAM="${program}")
target_compile_options(test_driver PRIVATE ${test_optimisation})
find_folders(folders views)
foreach(folder ${folders})
    add_tests(${folder}_view_tests FOLDERS views/${folder} USES test_driver)
endforeach()

add_tests(model_tests FOLDERS model)
add_tests(monkey_tests FOLDERS monkey USES test_driver)
add_tests(shell_tests FOLDERS shell USES test_driver)
add_dependencies(shell_tests searchlight)
target_compile_definitions(shell_tests PRIVATE SEARCHLIGHT_SANITIZE="${SEARCHLIGHT_SANITIZE}")

add_tests(fuzz_tests FOLDERS fuzz)

# The rest needs the shell or the compilers of Linux. tools/check-windows drives the window itself.
if(WIN32)
    return()
endif()

add_tests(snippet_tests FOLDERS snippets)

foreach(puzzle racetrack vault valves)
    add_test(NAME Window.Drives/${puzzle} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window/drive $<TARGET_FILE:searchlight> ${puzzle})
    set_tests_properties(Window.Drives/${puzzle} PROPERTIES RUN_SERIAL ON TIMEOUT 900)
endforeach()

add_test(NAME Corpus.QuickPart COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/corpus/run.py $<TARGET_FILE:searchlight> --quick)
set_tests_properties(Corpus.QuickPart PROPERTIES TIMEOUT 900)
# The corpus builds its own, with bugs planted. These are for the linters.
file(GLOB corpus_sources CONFIGURE_DEPENDS corpus/solvers/*.cpp)
add_library(corpus_solvers OBJECT EXCLUDE_FROM_ALL ${corpus_sources})
target_link_libraries(corpus_solvers PRIVATE project_options)

add_test(NAME Layers.RefuseAnUndeclaredInclude COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers/plant-includes ${CMAKE_COMMAND})

add_executable(scale_bench bench/scale.cpp)
target_link_libraries(scale_bench PRIVATE code test_driver)

add_executable(events_bench bench/events.cpp)
target_link_libraries(events_bench PRIVATE code test_support)

if(SEARCHLIGHT_SANITIZE MATCHES fuzzer)
    add_executable(fuzzer fuzz/targets.cpp)
    target_link_libraries(fuzzer PRIVATE code)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

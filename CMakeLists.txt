cmake_minimum_required(VERSION 3.22)
project(searchlight VERSION 1.0.0 DESCRIPTION "Watch a search think" LANGUAGES C CXX)

option(SEARCHLIGHT_TESTS "Build the tests and benchmarks" OFF)
option(SEARCHLIGHT_WERROR "Turn warnings on, as errors" OFF)
option(SEARCHLIGHT_UNITY "Compile many files as one unit, which takes a fraction of the time" ON)
set(SEARCHLIGHT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# -O3 is no faster here, and gives false -Wrestrict warnings in g++ 12.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Otherwise the libraries would call the program's copy of a template, which may not be optimised, for their own.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# cmake/program.cmake says which code is which. With g++, -Os gives slow code, and -O0 saves no time.
set(hot_optimisation -O2)
set(warm_optimisation $<IF:$<CXX_COMPILER_ID:GNU>,-O2,-Os>)
set(cold_optimisation $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
set(test_optimisation -Og)
if(SEARCHLIGHT_SANITIZE)
    set(hot_optimisation -O1)
    set(warm_optimisation -O1)
    set(cold_optimisation -O0)
    set(test_optimisation -O0)
    add_compile_options(-fsanitize=${SEARCHLIGHT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O0 -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${SEARCHLIGHT_SANITIZE})
endif()

# Settings for the project's own code, kept away from generated and packaged code.
add_library(project_options INTERFACE)
target_include_directories(project_options INTERFACE ${PROJECT_SOURCE_DIR})
if(SEARCHLIGHT_WERROR)
    target_compile_options(project_options INTERFACE -Werror -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
        $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local -Wno-restrict -Wno-subobject-linkage>
        # Clang finds a deprecated call inside libstdc++ 12's own stable_sort.
        $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
else()
    # Looking for warnings and checking format strings take a tenth of the build, and are of no use to a user.
    target_compile_options(project_options INTERFACE -w)
    target_compile_definitions(project_options INTERFACE FMT_CONSTEVAL=)
endif()
if(WIN32)
    # Windows 10, with its wide functions, and without the macros min and max.
    target_compile_definitions(project_options INTERFACE _WIN32_WINNT=0x0A00 UNICODE WIN32_LEAN_AND_MEAN NOMINMAX)
endif()

include(cmake/embed.cmake)
include(cmake/layer.cmake)
include(cmake/units.cmake)
include(third_party/dependencies.cmake)
include(cmake/program.cmake)

add_subdirectory(packaging/${this_system})
if(SEARCHLIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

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
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# For code in which nothing is hot: it builds sooner.
set(light_optimisation -Og)
set(full_optimisation -O2)
if(SEARCHLIGHT_SANITIZE)
    set(light_optimisation -O0)
    set(full_optimisation -O1)
    add_compile_options(-fsanitize=${SEARCHLIGHT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O0 -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${SEARCHLIGHT_SANITIZE})
endif()

# Settings for the project's own code, kept away from generated and packaged code.
add_library(project_options INTERFACE)
target_include_directories(project_options INTERFACE ${PROJECT_SOURCE_DIR})
if(SEARCHLIGHT_WERROR)
    target_compile_options(project_options INTERFACE -Werror -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
        $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local -Wno-restrict -Wno-subobject-linkage>)
else()
    # Looking for warnings takes a tenth of the build, and they are of no use to a user.
    target_compile_options(project_options INTERFACE -w)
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

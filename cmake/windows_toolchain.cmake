# Builds for 64-bit Windows, on Debian.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../tests/windows/wine)

# The build machine's own headers and libraries must never be found.
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# g++ spills AVX vectors as if the stack were aligned for them, which on Windows it is not (GCC bug 54412).
# Unoptimised units have more sections than a plain object file can hold.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj")
# The program needs no DLL but the system's, and its threads get as much stack as on Linux.
# In C++23 the headers and the static libstdc++ 12 both define type_info's == (GCC bug 110572).
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,0x800000 -Wl,--allow-multiple-definition")

# shellcheck shell=bash
# The package lists, and the functions that the scripts share. Everything here writes to standard error and leaves
# standard input alone, since both belong to the program that ./run starts.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# The names in Debian 12 and 13.
# shellcheck disable=SC2034
{
    build_packages=(clang-19 cmake ninja-build pkg-config
        libcli11-dev libfmt-dev libicu-dev nlohmann-json3-dev libssl-dev libhwy-dev
        libimgui-dev libglfw3-dev python3-glad libegl-dev libfontconfig-dev libstb-dev libpng-dev libgif-dev
        fonts-inter fonts-jetbrains-mono fonts-font-awesome
        libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri
        bubblewrap                 # the private view in which `test` runs a program
        libdecor-0-plugin-1-cairo) # the title bar, under Wayland
    test_packages=(g++ libgtest-dev libgmock-dev ffmpeg xvfb xdotool python3 procps)
    # clang-tidy 22, from bookworm-security, takes a third of the time of 19.
    lint_packages=(git g++ clang-format-19 clang-22 clang-tidy-22 jq shellcheck flake8 mypy desktop-file-utils
        g++-mingw-w64-x86-64-posix)
    sanitizer_packages=(clang-22 libclang-rt-22-dev)
    fuzzer_packages=(libclang-rt-19-dev)
    corpus_packages=(g++ python3 nodejs)
    packaging_packages=(dpkg-dev file patchelf xz-utils)
}

say() { printf '%s\n' "$*" >&2; }

# Whether the conda environment of environment.yml is active.
in_environment() { [[ ${CONDA_PREFIX-} && -d $CONDA_PREFIX/lib/cmake/imgui ]]; }

if in_environment; then
    export CMAKE_PREFIX_PATH=$CONDA_PREFIX
    # The environment brings its own libEGL, which has to be told where the system's drivers are.
    export __EGL_VENDOR_LIBRARY_DIRS=${__EGL_VENDOR_LIBRARY_DIRS:-/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d}
fi

# need PACKAGE...: installs those that are missing, with apt. Without apt, says what to do if a later step fails.
need() {
    local package known missing=() sudo=()
    if in_environment; then return; fi
    if ! command -v apt-get >/dev/null; then
        wanted+=" $*"
        trap '[[ $? == 0 ]] || say "There is no apt here. Use the conda environment in $root/environment.yml, or install your equivalents of:$wanted"' EXIT
        return
    fi
    # The scripts use no process substitution: it needs /proc, which a bare chroot lacks.
    known=$(dpkg-query -W -f '<${Package} ${db:Status-Status}>' "$@" 2>/dev/null || true)
    for package; do
        [[ $known == *"<$package installed>"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        sudo=(sudo)
        if ! command -v sudo >/dev/null; then
            say "Packages are missing, and there is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}"
            exit 1
        fi
    fi
    say "Installing${sudo[*]:+ with sudo}: ${missing[*]}"
    # One unreachable source should not stop an install from the others.
    "${sudo[@]}" apt-get update -qq </dev/null >&2 || say "apt-get update failed; trying the lists already here"
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null >&2
}

# configure FOLDER [OPTION...]
configure() {
    local folder=$1 options=() compilers=()
    shift
    # Clang 19 builds the program much sooner than g++ does.
    if [[ -z ${CXX-} ]] && ! in_environment && command -v clang++-19 >/dev/null; then
        compilers=(CC=clang-19 CXX=clang++-19)
    fi
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then options=(-G Ninja); fi
    # Another conda environment's libraries would be mixed with the system's.
    if [[ ${CONDA_PREFIX-} ]] && ! in_environment; then options+=("-DCMAKE_IGNORE_PREFIX_PATH=$CONDA_PREFIX"); fi
    env "${compilers[@]}" cmake -S "$root" -B "$folder" "${options[@]}" --log-level=WARNING "$@" </dev/null >&2
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    # Clang is a tenth faster with huge pages, and some systems give them only to a program that asks.
    GLIBC_TUNABLES=${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1} \
        cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}" </dev/null >&2
}

# stage NAME: heads a part of a long script's output.
stage() { say "== $1 (at $((SECONDS / 60)) min)"; }

# version_in FOLDER: prints the version that is configured there.
version_in() { sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$1/CMakeCache.txt"; }

# run_tests FOLDER [OPTION...]
run_tests() {
    env -u DISPLAY -u WAYLAND_DISPLAY \
        ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}"
}

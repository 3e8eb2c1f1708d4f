# shellcheck shell=bash
# What the scripts that build for Windows share. Source setup.sh first.
# shellcheck disable=SC2034,SC2154

windows_folder=$root/build-windows
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev cmake ninja-build make dpkg-dev zip icoutils librsvg2-bin
    libcli11-dev nlohmann-json3-dev python3-glad fonts-inter fonts-jetbrains-mono fonts-font-awesome)
source_packages=(fmtlib giflib glfw3 highway icu imgui libpng1.6 openssl)

# Unpacks each source package that is not there yet, from the Debian mirrors that this system uses. The lists of
# sources are kept in the build folder, so the system's apt is left as it is.
fetch_sources() {
    local package folder=$windows_folder/sources missing=()
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o "Dir::Etc::SourceParts=$folder/apt/none"
        -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o "APT::Sandbox::User=$(id -un)")
    for package in "${source_packages[@]}"; do
        [[ -d $folder/$package ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Fetching the sources of: ${missing[*]}"
    mkdir -p "$folder"/apt/{lists/partial,none}
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' \
        'Origin: Debian' 'Component: main' | sort -u >"$folder/apt/sources.list"
    if [[ ! -s $folder/apt/sources.list ]]; then
        say "apt knows no Debian mirror. Run this on Debian, after apt-get update."
        exit 1
    fi
    "${apt[@]}" update </dev/null >&2
    for package in "${missing[@]}"; do
        rm -rf "$folder/unpacking"
        mkdir "$folder/unpacking"
        (cd "$folder/unpacking" && "${apt[@]}" source --only-source "$package" </dev/null >/dev/null)
        mv "$folder"/unpacking/*/ "$folder/$package"
    done
    rm -rf "$folder/unpacking" "$folder/apt"
}

# package_windows [CMAKE OPTION...]: builds the zip, and leaves its path in $windows_zip.
package_windows() {
    local name
    need "${windows_packages[@]}"
    fetch_sources
    configure "$windows_folder" --toolchain "$root/cmake/windows_toolchain.cmake" -Wno-dev "$@"
    build "$windows_folder" searchlight
    name=searchlight-$(version_in "$windows_folder")-windows-x86_64
    windows_zip=$root/build/$name.zip
    mkdir -p "$root/build"
    rm -rf "${windows_folder:?}/$name" "$windows_zip"
    cmake --install "$windows_folder" --prefix "$windows_folder/$name" --strip >/dev/null
    (cd "$windows_folder" && zip -qr9 "$windows_zip" "$name" && rm -rf "$name")
    say "Wrote $windows_zip"
}

#!/usr/bin/env bash
# Compiles each source file of the product by itself for macOS, with Zig's compiler and its copy of that system's
# headers. The headers of Qt and the other libraries are conda-forge's for Linux. Nothing is linked. Run `./dev macos`.
set -euo pipefail

readonly out=build/macos include=build/conda/env/include
cmake -D SOURCE="$PWD/core/unread/lua" -D OUTPUT="$PWD/$out" -P core/unread/lua/assemble.cmake
# conda-forge has QtKeychain only for Qt 5, with the same header.
ln -sfn ../conda/keychain/include/qt5keychain "$out/qt6keychain"

# Modules are off, as in Apple's own compiler. With them, its <math.h> hides <float.h>.
flags=(-target aarch64-macos.14.0 -std=c++20 -fno-cxx-modules -O0 -g0 -Wall -Wextra -Werror -DQT_NO_KEYWORDS '-DUNREAD_VERSION="0"'
    -I . -I core -I app -isystem "$out" -isystem "$include/qt6" -idirafter "$include" -idirafter "$include/hiredis")
for module in Core Gui Widgets Network Sql Charts Svg; do
    flags+=(-isystem "$include/qt6/Qt$module")
done

(($# > 0)) || set -- core ui app
mapfile -t files < <(find "$@" -name '*.cpp' ! -name '*_linux.cpp' | sort)
dirname "${files[@]/#/$out/}" | xargs mkdir -p
printf '%s\n' "${files[@]}" | ZIG_LOCAL_CACHE_DIR=$out/cache xargs -P "$(nproc)" -I FILE \
    build/zig/bin/python -m ziglang c++ "${flags[@]}" -c FILE -o "$out/FILE.o"
echo "${#files[@]} files compile for macOS."

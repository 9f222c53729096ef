#!/usr/bin/env bash
# Makes the bundle: the release build, and every library, plugin and font that it needs but the C library.
# Run `./dev package`.
set -euo pipefail

readonly here=resources/packaging valkey=build/conda/valkey
version=$(build/bin/unreadctl --version | grep -o '[0-9][0-9.]*')
name=unread-console-$version-linux-$(uname -m)
top=$PWD/build/bundle/$name
libraries=/usr/lib/$(g++ -print-multiarch)
declare -A packages

package_of() {
    local path
    path=$(realpath "$1")
    # dpkg knows some files by their names from before /lib became a link to /usr/lib.
    dpkg-query --search "*${path#/usr}" | head -n 1 | cut -d: -f1
}

# carry FOLDER FILE... copies files of Debian's into a folder of the bundle, and notes their packages.
carry() {
    local file package
    mkdir -p "$top/$1"
    for file in "${@:2}"; do
        package=$(package_of "$file")
        [[ $package != libc6 ]] || continue
        packages[$package]=1
        cp --dereference "$file" "$top/$1"
    done
}

add_programs() {
    local program
    cmake --install build --component programs --strip --prefix "$top" >/dev/null
    rm -r "$top/share/systemd" # The unit names the folder of the program, which can now be anywhere.
    mv "$top/bin" "$top/libexec"
    # Operators copy the module to their servers, so it stays out of lib, whose files are tied to the bundle.
    cmake --install build --component module --strip --prefix "$top" >/dev/null
    mv "$top/lib/unread-console" "$top/module"
    for program in unread-console unreadctl; do
        install -D "$here/launcher.sh" "$top/bin/$program"
    done
    install --strip "$valkey/bin/valkey-server" "$top/libexec"
    install "$here/server.sh" "$top/libexec"
    printf '[Paths]\nPrefix = ..\nPlugins = lib/plugins\nTranslations = share/translations\n' >"$top/libexec/qt.conf"
}

add_libraries() {
    local plugin linked file
    for plugin in platforms/libq{xcb,wayland-generic} wayland-shell-integration/libxdg-shell \
        wayland-decoration-client/libbradient platforminputcontexts/lib{compose,ibus,fcitx5}platforminputcontextplugin \
        iconengines/libqsvgicon imageformats/libqsvg tls/libqopensslbackend sqldrivers/libq{sqlite,sqlpsql,sqlmysql}; do
        carry "lib/plugins/${plugin%/*}" "$libraries/qt6/plugins/$plugin.so"
    done
    # These are loaded by name, for MySQL's ways to log in and for the keyring.
    carry lib/mariadb "$libraries"/libmariadb3/plugin/*.so
    carry lib "$libraries/libsecret-1.so.0"
    mapfile -t linked < <(find "$top/lib" "$top"/libexec/unread* -type f -exec ldd {} + | awk '/=>/ {print $3}' | sort -u)
    carry lib "${linked[@]}"
    # Unlike LD_LIBRARY_PATH, this does not pass on to the ssh or the browser that the console starts.
    while IFS= read -r file; do
        patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to="${file%/*}" "$top/lib")" "$file"
    done < <(find "$top/lib" "$top/libexec" -type f ! -name qt.conf ! -name '*.sh')
}

add_data() {
    carry share/fonts /usr/share/fonts/opentype/inter/Inter-{Regular,Italic,Medium,SemiBold,Bold}.otf \
        /usr/share/fonts/opentype/noto/NotoSansCJK-{Regular,Bold}.ttc \
        /usr/share/fonts/truetype/dejavu/DejaVuSans{,Mono,Mono-Bold}.ttf
    cp "$here/fonts.conf" "$top/share"
    carry share/translations /usr/share/qt6/translations/qtbase_zh_CN.qm
    # On Wayland, Qt crashes without keyboard layouts.
    cp -rL /usr/share/X11/xkb "$top/share"
    packages[xkb-data]=1
}

add_licences() {
    local package unpacked
    mkdir "$top/licences"
    packages[libcli11-dev]=1 # Its headers are compiled in.
    for package in "${!packages[@]}"; do
        cp "/usr/share/doc/$package/copyright" "$top/licences/$package.txt"
    done
    cp -rL /usr/share/common-licenses "$top/licences"
    unpacked=$(grep -ohP '"extracted_package_dir": "\K[^"]+' "$valkey"/conda-meta/valkey-server-*.json)
    cp "$unpacked/info/licenses/COPYING" "$top/licences/valkey.txt"
    cp /usr/share/doc/redis-tools/copyright "$top/licences/redis.txt"
    {
        cat <<TEXT
The server is conda-forge's ${unpacked##*/}. Its licence is in valkey.txt. It contains the code of others:
Lua, jemalloc and what else it has from Redis (see redis.txt), a fork of hiredis (see libhiredis*.txt),
HdrHistogram (CC0), and fpconv and ffc (Boost Software License 1.0).

The rest is Debian 12's, built from these source packages:
TEXT
        dpkg-query --show --showformat '${Package}: ${source:Package} ${source:Version}\n' "${!packages[@]}"
    } >"$top/licences/SOURCES.txt"
}

rm -rf build/bundle
add_programs
add_libraries
add_data
add_licences
tar --create --gzip --owner 0 --group 0 --file "build/$name.tar.gz" --directory build/bundle "$name"
echo "Made build/$name.tar.gz"

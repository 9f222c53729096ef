#!/usr/bin/env bash
# Runs the bundle in a bare system, as an ordinary user and from a folder with a space in its name, and reads what its
# window shows. Run `./dev package`, and then `./dev test-bundle` as root. The screenshots stay in build/bare.
set -euo pipefail

readonly release=${1:-bookworm}
readonly root=$PWD/build/bare/$release home=/home/operator
readonly bundle="$home/my tools"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# Every process and mount of the test ends with these namespaces.
(($$ == 1)) || exec unshare --mount --pid --fork --kill-child --mount-proc "$0" "$@"

if [[ ! -e $root.done ]]; then
    rm -rf "$root"
    mkdir -p "$root"
    debootstrap --variant=minbase "$release" "$root" >"$root.log" || fail "debootstrap failed; see $root.log"
    touch "$root.done"
fi
mount -t proc proc "$root/proc"
mount -t tmpfs tmpfs "$root/tmp"
mount -t tmpfs tmpfs "$root/home"
mkdir -p "$root$bundle" "$root$home/run"
tar --extract --strip-components 1 --file build/unread-console-*.tar.gz --directory "$root$bundle"
cp tests/data/redis-*.rdb "$root$home"
echo "SELECT 1, 2, 3" >"$root$home/query.sql"
ln -s "$bundle/bin/unreadctl" "$root$home/link"
chown -R 1000:1000 "$root$home/run" "$root$home/query.sql"
chown 1000:1000 "$root$home"
chmod 700 "$root$home/run"

inside=(chroot --userspec 1000:1000 "$root" env -i -C "$home" HOME="$home" PATH=/usr/bin XDG_RUNTIME_DIR="$home/run"
    LANG=C.UTF-8)

# says PATTERN COMMAND...
says() {
    local output
    output=$("${inside[@]}" "${@:2}" 2>&1) || true
    grep -qE "$1" <<<"$output" || fail "${*:2} did not say '$1', but: $output"
}

# shows NAME OCR_LANGUAGE PATTERN... waits until the screen has them all, with any spaces left out.
shows() {
    local shot=$root-$1.png text pattern
    for _ in {1..20}; do
        sleep 3
        import -window root "$shot"
        text=$(convert "$shot" -colorspace Gray -resize 250% -threshold 75% png:- | tesseract - - -l "$2" --psm 11 2>/dev/null | tr -d ' ')
        for pattern in "${@:3}"; do
            grep -qE "$pattern" <<<"$text" || continue 2
        done
        echo "PASS: the demo shows its data on $1"
        return
    done
    fail "the window on $1 did not show '$pattern'; see $shot"
}

missing=$("${inside[@]}" find "$bundle/lib" "$bundle/libexec" -type f -exec ldd {} + 2>&1 | grep 'not found') &&
    fail "libraries are missing: $missing"
for snapshot in redis-7.0.rdb redis-8.8.rdb; do
    says '[1-9][0-9,]* lists' ./link --snapshot $snapshot census
done
# Nothing listens on port 1, so these get as far as their drivers.
for scheme in postgresql mysql; do
    says 'cannot connect to the database' ./link --snapshot redis-7.0.rdb audit --query-file query.sql \
        --database "$scheme://reader@127.0.0.1:1/app"
done
echo "PASS: unreadctl opens snapshots, and has its SQL drivers"

read -r display < <(exec Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp 2>/dev/null)
export DISPLAY=:$display OMP_THREAD_LIMIT=1

"${inside[@]}" DISPLAY="$DISPLAY" "$bundle/bin/unread-console" --demo &
shows x11 eng 6of6 '[1-9]\.[0-9]MiBof[1-9]\.[0-9]MiB'
kill $!

XDG_RUNTIME_DIR=$root$home/run weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config \
    --width 1440 --height 900 --socket wayland-0 --log "$root-weston.log" &
until [[ -S $root$home/run/wayland-0 ]]; do
    kill -0 $! || fail "weston did not start; see $root-weston.log"
    sleep 0.1
done
chown 1000 "$root$home/run/wayland-0"
"${inside[@]}" WAYLAND_DISPLAY=wayland-0 XDG_SESSION_TYPE=wayland LANGUAGE=zh_CN LANG=zh_CN.UTF-8 \
    "$bundle/bin/unread-console" --demo &
shows wayland chi_sim+eng '[1-9]\.[0-9]MiB' 实例 内存

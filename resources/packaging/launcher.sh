#!/bin/sh
# Starts the bundle's program of the same name, wherever the bundle lies and through any link.
self=$(readlink -f "$0")
top=${self%/bin/*}

export UNREAD_REDIS_SERVER="${UNREAD_REDIS_SERVER:-$top/libexec/server.sh}"
export FONTCONFIG_FILE="$top/share/fonts.conf"
[ -d /usr/share/X11/xkb ] || export XKB_CONFIG_ROOT="$top/share/xkb"
export MARIADB_PLUGIN_DIR="$top/lib/mariadb"
# The bundle's OpenSSL would look for the system's authorities in a folder that only Debian and Ubuntu have.
export SSL_CERT_DIR="${SSL_CERT_DIR:-/etc/ssl/certs}"
if [ -e /etc/pki/tls/certs/ca-bundle.crt ]; then
    export SSL_CERT_FILE="${SSL_CERT_FILE:-/etc/pki/tls/certs/ca-bundle.crt}"
fi
# The desktop's plugins are for its own version of Qt.
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH

exec "$top/libexec/${self##*/}" "$@"

#!/bin/sh
# The bundle's Valkey. It tries a snapshot of Redis 7.4 or later too, and refuses it only for a type that it lacks.
exec "${0%/*}/valkey-server" "$@" --rdb-version-check relaxed

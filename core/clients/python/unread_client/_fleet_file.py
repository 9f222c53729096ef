"""Reads a fleet file. settings.lua checks the settings' values."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ._errors import ErrorKind, UnreadError, require
from ._settings import Fields, checked, list_text

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_TEMPLATES = ["set", "bloom", "counter", "packed", "pin"]
_KEYS: dict[str, dict[str, type]] = {
    "": {"version": int, "name": str, "color": str, "read_only": bool}
    | dict.fromkeys(["servers", "unread", "bloom", "keys", "clients"], dict),
    "servers": dict.fromkeys(["urls", "shard_names", "shard_weights"], list)
    | dict.fromkeys("mode shard_by ring timeout retry_for user password_env master_name".split(), str)
    | dict.fromkeys("sentinel_user sentinel_password_env tls_ca tls_cert tls_key".split(), str),
    "unread": {"types": list, "scheme": str, "retention": str, "expiry": str, "cap": int},
    "bloom": {"error_rate": float, "bits": int, "hashes": int, "hash": str},
    "keys": dict.fromkeys([*_TEMPLATES, "writers", "names", "ids"], str),
    "clients": {"pool_idle": str},
}
_UNSUPPORTED = {
    "": ["counters"],
    "servers": ["ssh", "ssh_config", "password_from", "sentinel_password_from", "tls_server_name"],
    "keys": ["sorted_set", "list", "hash"],
}
_NOUNS = {int: "a whole number", float: "a number", str: "text", bool: "true or false", list: "a list", dict: "a table"}
_SECONDS = {
    word: seconds
    for words, seconds in [
        ("ms msec msecs millisecond milliseconds", 0.001),
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86400),
        ("w wk wks week weeks", 604800),
    ]
    for word in words.split()
}
_URL = re.compile(
    r"(?:(?P<scheme>(?i:rediss?|valkeys?|unix))://)?(?:(?P<user>[^:/]*)(?::(?P<password>.*))?@)?"
    r"(?:(?P<path>/[^?]*)(?:\?db=(?P<db>\d+))?"
    r"|(?:\[(?P<ipv6>[0-9a-fA-F:.]+)\]|(?P<host>[\w.-]+))(?::(?P<port>\d{1,5}))?(?:/(?P<database>\d*))?)"
)


@dataclass(frozen=True)
class Endpoint:
    host: str  # Or the path of a Unix socket.
    port: int
    database: int
    tls: bool
    user: str | None
    password: str | None = field(repr=False)


@dataclass(frozen=True)
class FleetFile:
    endpoints: list[Endpoint]
    servers: dict[str, Any] = field(repr=False)  # That table, with seconds, whole paths and passwords.
    stated: Fields
    read_only: bool


def _check_keys(table: dict[str, Any], name: str) -> None:
    for key, value in table.items():
        require(key not in _UNSUPPORTED.get(name, []), f"this client cannot use {key}", ErrorKind.UNSUPPORTED)
        require(key in _KEYS[name], f"unknown key {key!r}" + (f" in [{name}]" if name else ""))
        require(type(value) is _KEYS[name][key], f"{key} must be {_NOUNS[_KEYS[name][key]]}")
        if isinstance(value, dict):
            _check_keys(value, key)
        elif isinstance(value, list):
            item = int if key == "shard_weights" else str
            require(all(type(one) is item for one in value), f"each of {key} must be {_NOUNS[item]}")


def _seconds(text: str, key: str) -> float:
    part = r"(\d+\.?\d*|\.\d+)\s*([A-Za-z]+)\s*"
    parts = re.findall(part, text)
    # A lone M may mean months.
    known = re.fullmatch(f"(?:{part})+", text.strip()) and all(u != "M" and u.lower() in _SECONDS for _, u in parts)
    require(known, f'{key} must be a duration with its unit, such as "300ms" or "7d"')
    return sum(float(amount) * _SECONDS[unit.lower()] for amount, unit in parts)


def _endpoint(url: str, number: int) -> Endpoint:
    found = _URL.fullmatch(url.strip())
    if not found or not 0 < int(found["port"] or 6379) < 65536:
        raise UnreadError(ErrorKind.INVALID_INPUT, f"address {number} of urls is not like redis://host:6379/0")
    return Endpoint(
        host=found["path"] or found["ipv6"] or found["host"],
        port=int(found["port"] or 6379),
        database=int(found["db"] or found["database"] or 0),
        tls=(found["scheme"] or "").lower() in ("rediss", "valkeys"),
        user=unquote(found["user"] or "") or None,
        password=unquote(found["password"] or "") or None,
    )


def _ketama_name(endpoint: Endpoint) -> bytes:
    host = f"[{endpoint.host}]" if ":" in endpoint.host else endpoint.host
    bare = endpoint.port == 11211 or endpoint.host.startswith("/")
    return (endpoint.host if bare else f"{host}:{endpoint.port}").encode()


def _servers(table: dict[str, Any], endpoints: list[Endpoint], folder: Path) -> dict[str, Any]:
    servers = dict(table, mode=table.get("mode", "").strip().lower())
    modes = ["single"] * (len(endpoints) == 1) + ["sharded", "cluster", "sentinel"]
    require(servers["mode"] in ["", *modes], "mode must be one of: " + ", ".join(modes))
    require(len({(e.host, e.port, e.database) for e in endpoints}) == len(endpoints), "urls names a server twice")
    for key in ("shard_names", "shard_weights"):
        require(len(table.get(key) or endpoints) == len(endpoints), f"{key} needs one for each URL")
    require(all(1 <= weight <= 100 for weight in table.get("shard_weights", [])), "shard_weights must be from 1 to 100")
    for key, usual in (("timeout", "300ms"), ("retry_for", "2s")):
        servers[key] = _seconds(table.get(key, usual), key)
    for key in table.keys() & {"tls_ca", "tls_cert", "tls_key"}:
        require(any(endpoint.tls for endpoint in endpoints), f"there is {key}, but no URL starts with rediss://")
        servers[key] = str(folder / os.path.expanduser(table[key]))
    for key in table.keys() & {"password_env", "sentinel_password_env"}:
        require(table[key] in os.environ, f"the environment variable that {key} names is not set")
        servers[key.removesuffix("_env")] = os.environ[table[key]]
    return servers


def _stated(top: dict[str, Any], endpoints: list[Endpoint]) -> Fields:
    servers, unread, bloom, keys = (top.get(name, {}) for name in ("servers", "unread", "bloom", "keys"))
    given = {**servers, **unread, **bloom, **keys}
    stated = {
        key: str(given[key]).strip().lower().encode()
        for key in given.keys() & set("ring shard_by scheme expiry cap error_rate hash writers names ids".split())
    }
    for key in given.keys() & {"shard_names", "shard_weights"}:
        stated[key] = list_text(str(item).encode() for item in given[key])
    if "types" in unread:
        require(len(set(unread["types"])) == len(unread["types"]) <= 256, "types takes up to 256 distinct names")
        stated["types"] = list_text(sorted(checked(type, "type", 128) for type in unread["types"]))
    if "retention" in unread:
        stated["retention"] = b"%d" % round(_seconds(unread["retention"], "retention") * 1000)
    if geometry := bloom.keys() & {"bits", "hashes"}:
        require(len(geometry) == 2 and "error_rate" not in bloom, "give either error_rate, or both bits and hashes")
        stated["filter"] = b"%d,%d" % (bloom["bits"], bloom["hashes"])
    if "keys" in top:
        stated["keys_table"] = b"yes"
    if keys.keys() & _TEMPLATES:
        stated["keys"] = list_text(f"{kind}:{keys[kind]}".encode() for kind in _TEMPLATES if kind in keys)
    stated["addresses"] = list_text(map(_ketama_name, endpoints))
    return {key.encode(): value for key, value in stated.items()}


def read_fleet_file(path: str | os.PathLike[str]) -> FleetFile:
    try:
        with open(path, "rb") as file:
            text = file.read(256 * 1024 + 1)
        require(len(text) <= 256 * 1024, "a fleet file may be at most 256 KiB")
        top = tomllib.loads(text.decode("utf-8-sig"))
        require(top.get("version", 1) == 1, "its version is not 1; upgrade to read a later one")
        _check_keys(top, "")
        table = top.get("servers", {})
        require(table.get("urls"), "a fleet file needs a [servers] table with urls")
        endpoints = [_endpoint(url, number) for number, url in enumerate(table["urls"], 1)]
        servers = _servers(table, endpoints, Path(path).absolute().parent)
        return FleetFile(endpoints, servers, _stated(top, endpoints), top.get("read_only", False))
    except UnicodeDecodeError:
        raise UnreadError(ErrorKind.INVALID_INPUT, f"{path}: save the file as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError, UnreadError) as error:
        raise UnreadError(getattr(error, "kind", ErrorKind.INVALID_INPUT), f"{path}: {error}") from None

"""A fleet's settings as settings.lua gives them, and the key names and arguments that follow from them."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable
from urllib.parse import unquote_to_bytes
from uuid import UUID

from ._errors import require
from ._ring import Ring, make_ring
from ._values import Name

Fields = dict[bytes, bytes]

_JSON_ESCAPES = dict(zip(b'"\\\b\t\n\f\r', b'"\\btnfr'))


def percent_encoded(text: bytes, signs: bytes) -> bytes:
    for sign in b"%" + signs:
        text = text.replace(bytes([sign]), b"%%%02X" % sign)
    return text


def list_text(items: Iterable[bytes]) -> bytes:
    return b",".join(percent_encoded(item, b",") for item in items)


def _items(text: bytes) -> list[bytes]:
    return [unquote_to_bytes(item) for item in text.split(b",")] if text else []


def _java_string(text: bytes) -> bytes:
    def as_surrogates(found: re.Match[bytes]) -> bytes:
        a, b, c, d = found[0]
        point = (a & 7) << 18 | (b & 63) << 12 | (c & 63) << 6 | d & 63
        return (chr(0xD7C0 + (point >> 10)) + chr(0xDC00 + (point & 0x3FF))).encode("utf-8", "surrogatepass")

    body = re.sub(rb"(?s)[\xf0-\xf7]...", as_surrogates, text).replace(b"\0", b"\xc0\x80")
    return b"\xac\xed\0\5t" + struct.pack(">H", len(body)) + body


def _json_string(text: bytes) -> bytes:
    def escaped(found: re.Match[bytes]) -> bytes:
        byte = found[0][0]
        return b"\\%c" % _JSON_ESCAPES[byte] if byte in _JSON_ESCAPES else b"\\u%04X" % byte

    return b'"' + re.sub(rb'["\\\0-\x1f]', escaped, text) + b'"'


def checked(name: Name, noun: str, longest: int) -> bytes:
    name = str(name) if isinstance(name, UUID) else name
    require(isinstance(name, (str, bytes, int)), f"the {noun} must be text, bytes, a whole number or a UUID")
    try:
        # str() would give an enum's name instead of its value.
        text = name.encode("utf-8", "surrogateescape") if isinstance(name, str) else name
        text = b"%d" % text if isinstance(text, int) else text
    except UnicodeEncodeError:
        text = b""
    require(0 < len(text) <= longest, f"the {noun} must be 1 to {longest} bytes, or valid text of that size")
    return text


class Settings:
    def __init__(self, fields: Fields) -> None:
        self.cap = int(fields[b"cap"])
        self.types = _items(fields[b"types"])
        self.scheme = fields[b"scheme"]
        self.announcement = fields[b"announcement"]
        self.layout = fields[b"layout"]
        self.templates = [fields[b"template_%c" % letter] for letter in b"sbcpn"]
        weights = [int(weight) for weight in _items(fields[b"shard_weights"])]
        ring = make_ring(fields[b"ring"].decode(), int(fields[b"shards"]), _items(fields[b"shard_names"]), weights)
        # twemproxy hashes the user as it stands in the key.
        escapes = fields[b"ring"] == b"ketama" and fields[b"escaped"] == b"sbcpn"
        self.shard_of: Ring = (lambda user: ring(percent_encoded(user, b"{}"))) if escapes else ring
        self._formats = [
            (re.sub(b"<(user|type)>", rb"%(\1)b", template.replace(b"%", b"%%")), letter in fields[b"escaped"])
            for template, letter in zip(self.templates, b"sbcpn")
        ]
        self._java_names = fields[b"names"] == b"jdk"
        self._encode_id = {b"json": _json_string, b"jdk": _java_string}.get(fields[b"ids"], bytes)
        numbers = map(int, [fields[b"retention"], fields[b"cap"], *fields[b"filter"].split(b",")])
        self._before_scheme = struct.pack(">B8xqiii", 1, *numbers) + b"sbcpn\0"
        self._after_scheme = b"\0%b\0%b\0" % (fields[b"expiry"], fields[b"hash"])

    def type(self, type: Name) -> bytes:
        text = checked(type, "type", 128)
        if self.types and text not in self.types:
            known = b", ".join(self.types).decode(errors="replace")
            require(False, f"unknown type {type!r}; the fleet's types are: {known}")
        return text

    def id(self, id: Name) -> bytes:
        return self._encode_id(checked(id, "id", 1024))

    def keys(self, user: bytes, type: bytes) -> list[bytes]:
        plain = {b"user": user, b"type": type}
        escaped = {b"user": user if user.isalnum() else percent_encoded(user, b"{}"), b"type": type}
        if self._java_names:
            return [form % escaped if own else _java_string(form % plain) for form, own in self._formats]
        return [form % (escaped if own else plain) for form, own in self._formats]

    def first_arguments(self, scheme: bytes) -> list[bytes]:
        """The settings as one argument, which lua/lib/arguments.lua describes."""
        return [self._before_scheme + scheme + self._after_scheme]

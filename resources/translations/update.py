"""Brings the Qt Linguist files up to date with the source, and lists what they lack.

With --check it changes nothing. It exits with 1 if a text is untranslated, unused, or has other placeholders.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
# To lupdate, a WORDING is a text whose context is its code, and a PLURAL has its second form as a comment.
ALIASES = "QT_TRANSLATE_NOOP+=WORDING,QT_TRANSLATE_NOOP3+=PLURAL,QT_TRANSLATE_NOOP+=UNREAD_TRANSLATE_NOOP"


def lupdate(*arguments: str | Path) -> None:
    program = shutil.which("lupdate", path=f"{os.environ.get('UNREAD_TOOLS', '/usr/bin')}/../lib/qt6/bin") or "lupdate"
    options = ["-silent", "-locations", "none", "-disable-heuristic", "similartext"]
    subprocess.run([program, *options, *arguments], capture_output=True, check=True)


def by_catalogue(extracted: Path) -> dict[str, Element]:
    """The window's texts go into one context, so that each has one translation. Core's are known by their codes."""
    parts = {"console": Element("context"), "core": Element("context")}
    SubElement(parts["console"], "name").text = "Console"
    SubElement(parts["core"], "name")
    for context in ElementTree.parse(extracted).iter("context"):
        name, messages = context.findtext("name", ""), context.findall("message")
        if not re.fullmatch(r"[a-z][A-Za-z0-9]*", name):
            parts["console"].extend(messages)
            continue
        if len(messages) > 1:
            sys.exit(f"several texts have the code {name}")
        many = messages[0].findtext("comment")
        message = SubElement(parts["core"], "message", {"id": name, **({"numerus": "yes"} if many else {})})
        SubElement(message, "source").text = many or messages[0].findtext("source")
    return parts


def faults(catalogue: Path) -> Iterator[str]:
    for message in ElementTree.parse(catalogue).iter("message"):
        english = message.findtext("source", "")
        translation = message.find("translation")
        assert translation is not None
        text = "".join(translation.itertext()).strip()
        if translation.get("type") or not text:
            yield f"{catalogue.name}: {translation.get('type', 'empty')}: {english}"
        elif set(re.findall(r"%[1-9n]", english)) != set(re.findall(r"%[1-9n]", text)):
            yield f"{catalogue.name}: other placeholders: {english}"


def main() -> int:
    check = "--check" in sys.argv
    found: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        texts = Path(folder, "texts.ts")
        sources = [ROOT / name for name in ("core", "ui", "app")]
        lupdate("-tr-function-alias", ALIASES, "-extensions", "cpp,h", *sources, "-ts", texts)
        for part, context in by_catalogue(texts).items():
            texts.write_bytes(b"<TS>" + ElementTree.tostring(context) + b"</TS>")
            catalogue = HERE / f"{part}_zh_CN.ts"
            if check:
                catalogue = Path(shutil.copy(catalogue, folder))
            lupdate(*([] if check else ["-no-obsolete"]), texts, "-ts", catalogue)
            found += faults(catalogue)
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

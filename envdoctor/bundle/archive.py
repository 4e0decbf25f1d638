"""Writes the zip application. The same installation always gives the same bytes."""

from __future__ import annotations

import hashlib
import io
import sys
import zipfile
from collections.abc import Collection

from envdoctor.bundle.contents import collect_files

# The dependencies were chosen for the Python that packs them, and may not run on an older one.
OLDEST_PYTHON = sys.version_info[:2]
# rich needs these only to highlight code and to render Markdown, which envdoctor does not do.
UNUSED = ("commonmark", "markdown-it-py", "pygments")


def build_archive(without: Collection[str] = UNUSED) -> bytes:
    files = collect_files(without)
    digest = hashlib.blake2b(digest_size=12)
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode() + content)
    start = f"start({digest.hexdigest()!r}, {OLDEST_PYTHON!r})"
    files["__main__.py"] = files["envdoctor/bundle/scripts/start.py"] + f"\n\n{start}\n".encode()
    buffer = io.BytesIO()
    buffer.write(b"#!/usr/bin/env python3\n")
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

"""Archives whose bytes depend only on their contents, so an unchanged one keeps its name."""

import io
import tarfile
import zipfile
from pathlib import Path

from regress.site.node import serialise
from regress.site.project import Files


def to_tar(files: Files) -> bytes:
    """The form that wasm/archives.py reads: one member, in a tar so that hosts gzip it."""
    content = serialise(dict(sorted(files.items())))
    member, buffer = tarfile.TarInfo("files.marshal"), io.BytesIO()
    member.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def to_zip(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], compression)
    return buffer.getvalue()


def from_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}

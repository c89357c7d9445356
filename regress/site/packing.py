"""Archives whose bytes depend only on their contents, so an unchanged one keeps its name."""

import io
import tarfile
import zipfile
from pathlib import Path

from regress.site.node import serialise
from regress.site.project import Files

IMPORTER = "archives.pyc"


def to_tar(name: str, files: Files) -> bytes:
    """The form that wasm/archives.py reads. Uncompressed, since hosts gzip a tar on the way."""
    modules = {
        path: files[path] for path in sorted(files) if path.endswith(".pyc") and path != IMPORTER
    }
    members = {path: files[path] for path in sorted(files) if path not in modules}
    members[f"{name}.modules"] = serialise(modules)
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for path, content in members.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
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

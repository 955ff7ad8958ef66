"""Projects in network and synced folders, where SQLite's write-ahead log is unsafe.

There a project uses a rollback journal instead, and a marker file keeps a second machine out.
"""

import glob
import os
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path

import psutil

from core.errors import SenteiError
from core.i18n import tr

_NETWORK_FILE_SYSTEMS = re.compile(r"nfs|cifs|smb|afp|afs|9p|ceph|lustre|gpfs|beegfs|webdav|vboxsf|fuse\.")
_SYNCED_FOLDERS = re.compile(
    r"(Dropbox|OneDrive|Google ?Drive|Nextcloud|ownCloud|iCloud ?Drive)([ -].*)?"
    r"|CloudStorage|Mobile Documents|My Drive|マイドライブ|Shared drives|共有ドライブ|Box( Sync)?"
)
_SYNC_MARKERS = (".stfolder", ".dropbox.cache")


def is_shared(path: Path) -> bool:
    if any(_SYNCED_FOLDERS.fullmatch(part) for part in path.parts[:-1]) or path.drive.startswith("\\\\"):
        return True
    if any(os.path.lexists(folder / marker) for folder in path.parents for marker in _SYNC_MARKERS):
        return True
    mounts = [mount for mount in psutil.disk_partitions(all=True) if path.is_relative_to(mount.mountpoint)]
    mount = max(mounts, key=lambda each: len(each.mountpoint), default=None)
    return mount is not None and bool(
        _NETWORK_FILE_SYSTEMS.match(mount.fstype) or "remote" in mount.opts.split(",")
    )


def claim(path: Path) -> Path:
    """Makes this machine's marker, which the caller removes when it closes the project."""
    host, prefix = socket.gethostname(), f"{path.name}.open-on."
    marker = path.with_name(f"{prefix}{host}.{os.getpid()}.{secrets.token_hex(2)}")
    # Made before looking, so that of two machines opening at once at least one sees the other.
    marker.touch()
    for other in path.parent.glob(f"{glob.escape(prefix)}*.*.*"):
        other_host, process, _ = other.name.removeprefix(prefix).rsplit(".", 2)
        if other_host != host:
            marker.unlink()
            raise SenteiError(
                tr(
                    "{path} is open on {host}, and two machines cannot share it safely. Close it there, or "
                    "delete {marker} if Sentei is no longer running there.",
                    path=path,
                    host=other_host,
                    marker=other.name,
                )
            )
        with suppress(ValueError):
            if not psutil.pid_exists(int(process)):
                other.unlink(missing_ok=True)
    return marker

"""Tell whether a project on disk is still the one that was read or written."""

import zipfile
import zlib
from pathlib import Path

NOT_A_PROJECT = -1


def project_checksum(path: Path) -> int | None:
    """None if there is no file to read.

    A zip lists a checksum for each member, so this is quick at any size. The time of the last
    change would not do: it is coarse on some disks, and backup programs alter it.
    """
    try:
        if not path.is_file():
            return None
        with zipfile.ZipFile(path) as archive:
            members = [(each.filename, each.file_size, each.CRC) for each in archive.infolist()]
    except OSError:
        return None
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return NOT_A_PROJECT
    return zlib.crc32(ascii(members).encode())

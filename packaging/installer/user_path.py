"""`add` or `remove` a folder on the user's PATH. NSIS would cut a long PATH short."""

import sys
import winreg

assert sys.platform == "win32"  # For mypy.


def change_path(action: str, folder: str) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        entries = path.split(";") if path else []
        entries = [entry for entry in entries if entry.casefold() != folder.casefold()]
        if action == "add":
            entries.append(folder)
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))


if __name__ == "__main__":
    change_path(*sys.argv[1:])

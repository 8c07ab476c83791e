"""What PyInstaller cannot learn from our imports. It finds this through the entry point `pyinstaller40`."""


def hook_folders() -> list[str]:
    return list(__path__)

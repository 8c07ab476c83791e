"""A hook that tells PyInstaller what our imports do not show. The entry point `pyinstaller40` names it."""


def hook_folders() -> list[str]:
    return list(__path__)

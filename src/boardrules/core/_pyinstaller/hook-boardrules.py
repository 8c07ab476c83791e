"""Bundles every data file, the games and commands that are loaded by name, and other packages' games."""

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules

datas, hiddenimports = collect_entry_point("boardrules.games")
for package in {"boardrules", "boardrules.specs", *(name.partition(".")[0] for name in hiddenimports)}:
    datas += collect_data_files(package)
hiddenimports += [
    *collect_submodules("boardrules.games"),
    *collect_submodules("boardrules.cli"),
    "boardrules.specs",
]

# Only pydantic calls the code that imports it, so an app that needs it imports it itself.
excludedimports = ["pydantic", "pydantic_core"]

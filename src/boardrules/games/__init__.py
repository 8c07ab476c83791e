"""The built-in games. Each is a package with the same files, and none imports another."""

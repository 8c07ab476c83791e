"""Values to and from JSON, and JSON to and from files."""

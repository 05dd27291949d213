"""Files: saves, the library, the party, tables and settings."""

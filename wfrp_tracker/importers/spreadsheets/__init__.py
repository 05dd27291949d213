"""CSV, TSV and xlsx."""

"""The games that the tracker plays."""

"""A GM's own tables: of Critical Wounds, fumbles, Miscasts and the like."""

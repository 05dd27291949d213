"""Files that GMs already have, read into profiles or tables. Nothing in them is ever run."""

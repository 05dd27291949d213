"""The screens. They draw state and submit lines, and decide no rule."""

"""The written forms of values, such as `Axe:SB+4` and `ws=45`, for lines, forms and imports."""

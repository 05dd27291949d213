"""Reads a GM's own tables: of Critical Wounds, fumbles, Miscasts and the like.

Start at `layouts`, which finds the tables in a file. `rows` then reads what each row does.
"""

"""Turns a PDF into text for the stat-block reader, and into sheets for the table reader.

Start at `book.read_book`. A PDF knows only where each letter stands: `document` gets the words of
each page, `phrases` joins those that stand together, `margins` takes off the running heads,
`tables` takes out the tables to roll on, and `columns` puts the rest in reading order.
"""

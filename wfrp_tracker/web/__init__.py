"""The players' pages: the table's, and each player's own.

`server.py` has the routes, `feed.py` what each page shows, and `page/` the page itself. The GM's
screen runs the server as a `ServerProcess`, and the two talk in `messages.py`.
"""

"""Serves the players' page on the local network.

Start at `server.serve`, which `wfrp-tracker watch --web` runs. The GM's screen starts that command
as a `server_process`, and so never loads the web server itself. The browser's side is in `page/`.
"""

"""The terminal screens, built on Textual. They draw state and submit lines, and decide no rule.

Start with `app.py`, the GM's app, and then `fight/`, its main screen, which draws a `FightState`
(`fight_state.py`) on a `Canvas` (`canvas.py`). `dialogs/` has all that opens over it, and
`watch.py` is the players' screen. Text travels as a `Line`: a list of (text, tone) spans, where a
tone is a colour by its meaning, such as "warn" or "dim".
"""

"""The fight screen: the GM's main view of an encounter, and its command line.

Start with `screen.py`, which takes keys and clicks. What is typed goes through `meaning.py`, which
works out the line that it stands for, to `submitting.py`, which carries that out. `choices.py` says
what the bar offers, and `enter.py` what an empty line does. `phones.py` takes the players' answers.
`arrangement.py` decides where each panel goes, and most of the other files draw one.
From the top, the screen shows:

    the header                                          bars.py
    the order             | the exchange, if wide       order_panel.py, exchange_panel.py
    the log, or the sheet | the details, if wide        log_panel.py, sheet_panel.py, details.py
    what Enter will do                                  preview_panel.py
    the bar of choices, the command line, the footer    bars.py
"""

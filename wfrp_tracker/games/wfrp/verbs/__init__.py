"""Reading WFRP's lines into actions. The rules themselves are in `../rules/`."""

"""The players' page, served on the local network. None of this is loaded at launch."""

"""What both games' turn bars, tactics and reference pages are built from."""

"""Characters exported from Hammergen."""

"""Desktop, browser and native: how each starts, stores and hands over a file."""

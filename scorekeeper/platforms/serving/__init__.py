"""Listening on a port, for the desktop and the native apps alike."""

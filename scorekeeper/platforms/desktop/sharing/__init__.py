"""Sharing a table: a second listener, on the local network, that serves one match."""

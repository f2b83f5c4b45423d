"""The desktop: serving the app, deciding who may connect, and sharing a table."""

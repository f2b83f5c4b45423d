"""The desktop: serving the app to its owner, in a browser or a window."""

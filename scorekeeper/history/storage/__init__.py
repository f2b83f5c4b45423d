"""Where the files are kept: on a disk or in a browser, with an index over them."""

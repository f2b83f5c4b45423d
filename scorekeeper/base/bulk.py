"""Work that makes objects for a whole history, and keeps them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 10**9


@contextmanager
def in_bulk() -> Iterator[None]:
    """Put off Python's full garbage collections until the block ends. It is a decorator too.

    Each would walk all that was made so far, and find nothing. Young garbage is still collected.
    """
    young, older, full = gc.get_threshold()
    if full == _NEVER:
        # Another block has begun, perhaps on another thread, and only it knows the usual value.
        yield
        return
    gc.set_threshold(young, older, _NEVER)
    try:
        yield
    finally:
        gc.set_threshold(young, older, full)

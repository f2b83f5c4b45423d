"""The native apps' guard against the second half of a double tap."""

import pytest

from scorekeeper.app.shell.taps import Taps

DELETE, CONFIRM, NEXT, DIGIT = range(4)


@pytest.mark.parametrize(
    ("taps", "counted"),
    [
        ([(NEXT, 0, 0), (NEXT, 0, 0.1)], [True, False]),
        ([(DELETE, 0, 0), (CONFIRM, 1, 0.2)], [True, False]),
        ([(DELETE, 0, 0), (CONFIRM, 1, 0.5)], [True, True]),
        ([(DELETE, 0, 0), (NEXT, 0, 0.1)], [True, True]),
        ([(DIGIT, 0, 0), (DIGIT, 0, 0.1)], [True, True]),
        ([(NEXT, 0, 0), (DIGIT, 0, 0.1), (NEXT, 0, 0.2)], [True, True, True]),
        ([(NEXT, 0, 0), (NEXT, 0, 0.1), (NEXT, 0, 0.2)], [True, False, True]),
    ],
)
def test_a_quick_second_tap_counts_unless_it_hits_the_same_button_or_a_new_screen(taps, counted):
    guard = Taps()
    assert [guard.counts(key, key == DIGIT, screen, at) for key, screen, at in taps] == counted

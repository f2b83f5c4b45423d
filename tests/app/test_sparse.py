"""The shortcut through a control's fields finds what Flet's own walk finds."""

import dataclasses

import flet as ft
from flet.controls import object_patch
from flet.controls.base_control import BaseControl

from scorekeeper.app.shell.sparse import skip_unset_fields


def changes():
    """The patch, and the controls that come and go, when a page's content is changed in place."""
    old = ft.TextButton(ft.Row([ft.Icon(ft.Icons.ADD), ft.Text("Old")]))
    title = ft.Text("Title", size=30)
    column = ft.Column([title, old])
    object_patch.ObjectPatch.from_diff(None, column, control_cls=BaseControl)
    vars(column)["__prev_lists"] = {"controls": list(column.controls)}
    badge = ft.Badge(label=ft.Text("Inside a value"))
    column.controls[1] = ft.Container(ft.Text(spans=[ft.TextSpan("New")]), badge=badge)
    title.size = None
    patch, added, removed = object_patch.ObjectPatch.from_diff(
        column, column, control_cls=BaseControl
    )
    paths = [each["path"] for each in patch.patch]
    return paths, [each._c for each in added], [each._c for each in removed]


def test_the_same_controls_come_and_go_and_a_field_that_is_unset_again_is_sent(monkeypatch):
    monkeypatch.setattr(object_patch, "dataclasses", dataclasses)
    paths, added, removed = changes()
    skip_unset_fields()
    assert changes() == (paths, added, removed)
    assert ["controls", 0, "size"] in paths
    assert (added.count("Text"), removed) == (2, ["Icon", "Text", "Row", "TextButton"])

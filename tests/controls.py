"""The tree of controls that Flet sends to a device, and what a person meets in it."""

REPLACE, ADD, REMOVE, MOVE = range(4)


def _children(node):
    values = node.values() if isinstance(node, dict) else node
    return [each for each in values if isinstance(each, dict | list)]


def controls(node, skip=None):
    """Each control, from the top down, without those that `skip` picks and what is in them."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict) and "_c" in node:
            if skip and skip(node):
                continue
            yield node
        waiting += reversed(_children(node))


def is_button(control):
    return control["_c"].endswith("Button")


def out_of_reach(control):
    """Hidden, covered by a dialog or a keypad, or drawn beyond the edge for a picture."""
    covered = control.get("disabled") and not is_button(control)
    return covered or control.get("visible") is False or control["_c"] == "Screenshot"


def _unsaid(control):
    return out_of_reach(control) or control.get("exclude_semantics")


def texts(node, skip=None):
    """What is drawn, and what is said in its place."""
    for control in controls(node, skip):
        for name in ("value", "text", "content", "label", "semantics_label", "error"):
            if isinstance(control.get(name), str):
                yield control[name]


def _said(node):
    if isinstance(node, dict) and "_c" in node:
        if out_of_reach(node):
            return
        if node.get("semantics_label") is not None:
            yield node["semantics_label"]
            return
        own = (node.get(name) for name in ("label", "value", "text", "content"))
        yield from (each for each in own if isinstance(each, str))
        if node.get("exclude_semantics"):
            return
    for child in _children(node):
        yield from _said(child)


def one_line(text):
    return " ".join(text.split())


def name_of(control):
    """What a screen reader calls it."""
    return one_line(" ".join(_said(control)))


def buttons(page):
    return list(filter(is_button, controls(page, _unsaid)))


def fields(page):
    return [each for each in controls(page, _unsaid) if each["_c"] == "TextField"]


def headings(page):
    return [name_of(each) for each in controls(page, _unsaid) if each.get("header")]


def words(page):
    """Each text within reach, and the name of each button."""
    return [*map(one_line, texts(page, out_of_reach)), *map(name_of, buttons(page))]


def apply_patch(root, patch):
    paths = {}

    def read_paths(node, path):
        paths[node[0]] = path
        for key, child in (node[1] if len(node) > 1 else {}).items():
            read_paths(child, [*path, key])

    def find(number):
        node = root
        for key in paths[number]:
            node = node[key]
        return node

    read_paths(patch[0], [])
    for operation, number, key, *rest in patch[1:]:
        target = find(number)
        if operation == MOVE:
            rest, (number, key) = [target.pop(key)], rest
            target = find(number)
        if operation == REMOVE:
            target.pop(key)
        elif operation != REPLACE and isinstance(target, list):
            target.insert(key, rest[0])
        else:
            target[key] = rest[0]

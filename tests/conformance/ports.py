"""Ports that are this library with a planted fault."""

from boardrules.conformance import LibraryPort


def changed(op, change):
    """A port whose replies to one kind of request are altered by `change(reply, match)`."""
    library = LibraryPort()

    def port(request):
        reply = library(request)
        return change(reply, library.match) if request["op"] == op else reply

    return port


def mishearing(change):
    """A port whose requests are all altered by `change`."""
    library = LibraryPort()
    return lambda request: library(change(request))

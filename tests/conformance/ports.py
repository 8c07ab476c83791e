"""This library, with faults."""

from boardrules.conformance import LibraryPort


def changed(op, change):
    """Its replies to one request pass through `change(reply, match)`."""
    library = LibraryPort()

    def port(request):
        reply = library(request)
        return change(reply, library.match) if request["op"] == op else reply

    return port


def mishearing(change):
    """Each request passes through `change`."""
    library = LibraryPort()
    return lambda request: library(change(request))

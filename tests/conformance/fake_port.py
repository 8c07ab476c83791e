"""A port with a fault that the test chooses: `python fake_port.py FAULT`."""

import json
import os
import sys
import time

from boardrules.conformance import LibraryPort
from boardrules.games import paper_safari

fault, library = sys.argv[1], LibraryPort(paper_safari.GAME)
if fault == "deaf":
    print(json.dumps({"id": 1, "protocol": 1, "games": ["paper-safari"]}), flush=True)
    time.sleep(60)
for line in sys.stdin:
    request = json.loads(line)
    reply = library(request)
    is_peek = isinstance(request.get("action"), dict) and request["action"].get("type") == "peek"
    if fault == "silent" or (fault == "hangs" and is_peek):
        continue
    if fault == "crashes" and is_peek:
        raise RuntimeError("the elephant stepped on it")
    if fault == "accepts" and "error" in reply:
        reply = {"ok": True}
    if fault == "refuses" and request["op"] == "play":
        reply = {"error": {"type": "illegal_action", "code": "no"}}
    if fault == "noisy":
        os.write(1, b'debug %b\xff\0\n{"id": 0}\n[1]\n{"id": %b\nno ending' % (line.encode(), b"[" * 5000))
        os.write(2, b"x" * 100_000)
    while fault == "floods" and is_peek:
        os.write(1, b"x" * 65536)
    print(json.dumps({"id": request["id"], **reply}), flush=True)

"""A small service that keeps badges with the Python client.

usage: python service.py FLEET_FILE PORT

    curl -X POST   127.0.0.1:PORT/42/trade/order-1001    a message
    curl -X DELETE 127.0.0.1:PORT/42/trade/order-1001    it is recalled
    curl -X DELETE 127.0.0.1:PORT/42/trade               the user reads
    curl           127.0.0.1:PORT/42                     each answers with the user's badges
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from unread_client import ErrorKind, Unread, UnreadError

if len(sys.argv) != 3:
    sys.exit(__doc__)
unread = Unread.from_fleet_file(sys.argv[1], lazy=True)


class Badges(BaseHTTPRequestHandler):
    def answer(self) -> None:
        user, *names = map(unquote, self.path[1:].split("/"))
        try:
            if self.command == "POST" and len(names) == 2:
                unread.record(user, names[0], names[1])
            elif self.command == "DELETE" and len(names) == 2:
                unread.retract(user, names[0], names[1])
            elif self.command == "DELETE":
                unread.mark_read(user, names[0] if names else None)
            status, body = 200, {type: unread.badge(count) for type, count in unread.counts(user).items()}
        except UnreadError as error:
            status, body = 400 if error.kind is ErrorKind.INVALID_INPUT else 503, {"error": str(error)}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode() + b"\n")

    do_GET = do_POST = do_DELETE = answer


with unread:
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Badges).serve_forever()

"""An HTTP server on loopback that gives scripted replies, and keeps what it was sent."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()


@contextmanager
def loopback():
    """`script` holds replies for the next requests: HANG, a status, or a status and headers."""
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            content = self.rfile.read(int(self.headers.get("content-length", 0)))
            step = server.script.pop(0) if server.script else 200
            server.requests.append((self.path, dict(self.headers), content, step))
            if step is HANG:
                over.wait()
                return
            status, headers = step if isinstance(step, tuple) else (step, {})
            body = server.body if isinstance(server.body, str) else json.dumps(server.body)
            with suppress(OSError):
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

        do_GET = do_POST = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.requests, server.body = [], [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            over.set()
            server.shutdown()

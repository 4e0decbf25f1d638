"""A real package index on loopback, with wheels and sdists that a test builds.

    with IndexServer(pages="html", ranges="none") as server:
        server.add_wheel("acme", "1.0", {"acme/__init__.py": "def old(): ..."})
        index = server.client()  # or give `server.variables()` to a command

Every option is an attribute, which a test may change while the server runs.
"""

import base64
import contextlib
import gzip
import hashlib
import html
import io
import json
import os
import re
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple, Optional
from urllib.parse import quote, unquote, urlsplit

from packaging.utils import canonicalize_name

from envdoctor.releases.index.package_index import Index
from envdoctor.releases.index.store import Store

JSON_TYPE = "application/vnd.pypi.simple.v1+json"
# Laid over a process's variables, these hide the machine's own indexes and proxies.
NO_OTHER_SETTINGS = {
    "PIP_CONFIG_FILE": os.devnull,
    "UV_NO_CONFIG": "1",
    "NETRC": os.devnull,
    "no_proxy": "*",
    **dict.fromkeys(("PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX", "PIP_PROXY", "UV_CONFIG_FILE"), ""),
    **dict.fromkeys(("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"), ""),
}
# The options of IndexServer for each form of index. For "folder", use `write_folder`.
FORMS = {
    "full": {},
    "json": {"pages": "json"},
    "html": {"pages": "html"},
    "no ranges": {"ranges": "none"},
    "no suffix ranges": {"pages": "html", "ranges": "no-suffix"},
    "bare": {"sizes": False, "upload_times": False, "hashes": False, "ranges": "none"},
    "login": {"login": ("me@example.com", "p/a:s#s")},
    "hangs up": {"hangs_up": True},
    "folder": {},
}


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def build_zip(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, compression)
    return buffer.getvalue()


def build_tar(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(_bytes(content))
            archive.addfile(member, io.BytesIO(_bytes(content)))
    return buffer.getvalue()


def _metadata(name, version, requires_python, requires):
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    lines += [f"Requires-Python: {requires_python}"] if requires_python else []
    return "\n".join([*lines, *(f"Requires-Dist: {r}" for r in requires), ""])


def basic(user, password):
    return "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()


class Published(NamedTuple):
    project: str
    filename: str
    content: bytes
    requires_python: Optional[str]
    yanked: bool
    uploaded: str = "2024-01-01"


class Request(NamedTuple):
    path: str
    headers: dict


class Reply(NamedTuple):
    status: int
    headers: dict = {}  # noqa: RUF012
    body: bytes = b""


class LoopbackServer:
    """Serves in a thread while it is used as a context manager. `tls` is an SSLContext."""

    def __init__(self, handler, tls=None):
        self.requests = []
        self.connections = 0
        self.stopping = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self._server.owner = self
        if tls:
            self._server.socket = tls.wrap_socket(
                self._server.socket, server_side=True, do_handshake_on_connect=False
            )
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.root = f"{'https' if tls else 'http'}://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.owner.connections += 1
        with contextlib.suppress(OSError):  # the client may hang up at any point
            super().handle()

    def log_message(self, *_):
        pass

    def record(self):
        request = Request(self.path, dict(self.headers))
        self.server.owner.requests.append(request)
        return request

    def send(self, reply):
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else reply.body)


class _IndexHandler(Handler):
    def do_GET(self):
        owner, request = self.server.owner, self.record()
        if owner.slow:
            self._stall(owner)
        else:
            self.send(owner.intercept(request) or owner.reply(request))
        self.close_connection |= owner.hangs_up

    do_HEAD = do_GET  # uv asks for the size of a wheel

    def _stall(self, owner):
        start = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
        starts = {"headers": start + b"X-Slow: ", "body": start + b"\r\n", "silent": b""}
        self.wfile.write(starts[owner.slow])
        while not owner.stopping.wait(0.01):
            self.wfile.write(b"" if owner.slow == "silent" else b"x")
        self.close_connection = True


class IndexServer(LoopbackServer):
    def __init__(self, *, tls=None, **options):
        super().__init__(_IndexHandler, tls)
        self.pages = "both"  # or only "json", or only "html"
        # Or "none", or "no-suffix" (501 for `bytes=-N`), or "ignores-suffix" (200 for it).
        self.ranges = "all"
        self.sizes = True  # only JSON pages have sizes and upload times
        self.upload_times = True
        self.hashes = True
        self.login = None  # a user and a password, without which the answer is 401
        self.status = None  # the answer to every request, such as 429
        self.retry_after = None
        self.slow = None  # never finish: "silent", or trickle the "headers" or the "body"
        self.hangs_up = False  # close each connection after one answer, without saying so
        self.link = "../../files/{}"  # how a page refers to a file
        self.intercept = lambda request: None  # may return a Reply in place of the usual one
        assert options.keys() <= vars(self).keys()
        vars(self).update(options)
        self.url = f"{self.root}/simple"
        self.published = {}  # by file name

    def variables(self):
        """Variables that set both pip and uv to this index alone."""
        url = self.url
        if self.login:
            user, password = (quote(word, safe="") for word in self.login)
            url = url.replace("://", f"://{user}:{password}@")
        return {**NO_OTHER_SETTINGS, "PIP_INDEX_URL": url, "UV_DEFAULT_INDEX": url}

    def client(self, cache=None, variables=(), **options):
        """An Index for this server. `cache` is a folder, and `variables` override the usual."""
        store = Store(cache and str(cache))
        options = {"prefix": None, "prefers_uv": False, **options}
        return Index({**self.variables(), **dict(variables)}, store=store, **options)

    def add_file(self, project, filename, content, *, requires_python=None, yanked=False, **more):
        project = canonicalize_name(project)
        file = Published(project, filename, content, requires_python, yanked, **more)
        self.published[filename] = file
        return filename

    def add_wheel(self, name, version, files, *, tag="py3-none-any", requires=(), **listed):
        """Publish an installable wheel. `listed` are `requires_python`, `yanked` and `uploaded`."""
        stem = f"{canonicalize_name(name).replace('-', '_')}-{version}"
        info = f"{stem}.dist-info"
        files = {
            **files,
            f"{info}/METADATA": _metadata(name, version, listed.get("requires_python"), requires),
            f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        }
        files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in (*files, f"{info}/RECORD"))
        return self.add_file(name, f"{stem}-{tag}.whl", build_zip(files), **listed)

    def add_sdist(self, name, version, files, *, suffix=".tar.gz", requires=(), **listed):
        """Publish an sdist, with the files in its folder `NAME-VERSION`."""
        metadata = _metadata(name, version, listed.get("requires_python"), requires)
        files = {f"{name}-{version}/{p}": c for p, c in {"PKG-INFO": metadata, **files}.items()}
        content = build_zip(files) if suffix == ".zip" else build_tar(files, suffix[5:])
        return self.add_file(name, f"{name}-{version}{suffix}", content, **listed)

    def write_folder(self, folder):
        """Write the index as files, and return its file:// URL."""
        (folder / "files").mkdir(parents=True, exist_ok=True)
        for file in self.published.values():
            (folder / "files" / file.filename).write_bytes(file.content)
            page = folder / "simple" / file.project / "index.html"
            page.parent.mkdir(parents=True, exist_ok=True)
            page.write_text(self._html(self._files_of(file.project)))
        return (folder / "simple").as_uri()

    @property
    def file_requests(self):
        return [request for request in self.requests if "/files/" in request.path]

    def reply(self, request):
        if self.status:
            return Reply(self.status, {"Retry-After": self.retry_after})
        if self.login and request.headers.get("Authorization") != basic(*self.login):
            return Reply(401, {"WWW-Authenticate": 'Basic realm="index"'})
        folder, _, name = unquote(urlsplit(request.path).path).strip("/").partition("/")
        if folder == "simple" and (files := self._files_of(name)):
            return self._page(name, files, request.headers)
        if folder == "files" and name in self.published:
            return self._file(self.published[name].content, request.headers.get("Range"))
        return Reply(404, {}, b"Not found")

    def _files_of(self, project):
        return [file for file in self.published.values() if file.project == project]

    def _page(self, project, files, headers):
        if self.pages == "json" or (self.pages == "both" and JSON_TYPE in headers["Accept"]):
            page = {"meta": {"api-version": "1.0"}, "name": project}
            kind, text = JSON_TYPE, json.dumps({**page, "files": list(map(self._entry, files))})
        else:
            kind, text = "text/html; charset=utf-8", self._html(files)
        if "gzip" not in headers.get("Accept-Encoding", ""):
            return Reply(200, {"Content-Type": kind}, text.encode())
        body = gzip.compress(text.encode())
        return Reply(200, {"Content-Type": kind, "Content-Encoding": "gzip"}, body)

    def _entry(self, file):
        return {
            "filename": file.filename,
            "url": self.link.format(quote(file.filename)),
            "hashes": {"sha256": hashlib.sha256(file.content).hexdigest()} if self.hashes else {},
            "requires-python": file.requires_python,
            "yanked": file.yanked,
            **({"size": len(file.content)} if self.sizes else {}),
            **({"upload-time": f"{file.uploaded}T00:00:00Z"} if self.upload_times else {}),
        }

    def _html(self, files):
        lines = []
        for entry in map(self._entry, files):
            url = entry["url"] + "".join(f"#{k}={v}" for k, v in entry["hashes"].items())
            attributes = " data-yanked" if entry["yanked"] else ""
            if python := entry["requires-python"]:
                attributes += f' data-requires-python="{html.escape(python)}"'
            lines.append(f'<a href="{html.escape(url)}"{attributes}>{entry["filename"]}</a><br>')
        return "\n".join(["<!DOCTYPE html><html><body>", *lines, "</body></html>"])

    def _file(self, content, asked):
        match = re.fullmatch(r"bytes=(\d*)-(\d*)", asked or "")
        if not match or self.ranges == "none" or (self.ranges == "ignores-suffix" and not match[1]):
            return Reply(200, {}, content)
        if not match[1] and self.ranges == "no-suffix":
            return Reply(501)
        size = len(content)
        start = int(match[1]) if match[1] else max(0, size - int(match[2]))
        end = min(size, int(match[2]) + 1) if match[1] and match[2] else size
        if start >= size:
            return Reply(416, {"Content-Range": f"bytes */{size}"})
        return Reply(206, {"Content-Range": f"bytes {start}-{end - 1}/{size}"}, content[start:end])

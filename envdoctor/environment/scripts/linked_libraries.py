"""Runs inside the examined interpreter, and sets `answer` to its SQLite and OpenSSL versions."""

answer = {"sqlite": None, "openssl": None}

try:
    import _sqlite3

    answer["sqlite"] = _sqlite3.sqlite_version
except (ImportError, AttributeError):
    pass

try:
    import _ssl

    if _ssl.OPENSSL_VERSION.startswith("OpenSSL "):
        answer["openssl"] = _ssl.OPENSSL_VERSION.split()[1]
except (ImportError, AttributeError):
    pass

"""The `__main__.py` of envdoctor.pyz; the builder appends a call to `start`.

envdoctor reads its rules and scripts as real files, so the archive unpacks itself first.
This file must be valid Python 2.7, so that an old interpreter gets a clear message.
"""

import os
import sys

# Holds the path of the temporary copy. If envdoctor restarts itself with exec, which keeps the
# process id, the new program reuses that copy and removes it at exit.
COPY_VARIABLE = "ENVDOCTOR_UNPACKED_%d" % os.getpid()


def start(digest, oldest):
    archive = os.path.dirname(os.path.abspath(__file__))
    if sys.version_info[:2] < oldest:
        exit_with_error(
            "this file was built for Python %d.%d and later. Start it with one of those, and add "
            "`--python %s` to examine this one; or build it again with an older Python."
            % (oldest[0], oldest[1], sys.executable)
        )
    # A file on PYTHONPATH may shadow a standard module, so move those entries to the end.
    path = sys.path[1:]
    extra = [os.path.abspath(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    sys.path[:] = sorted(path, key=lambda entry: entry in extra)
    try:
        folder = cached_copy(archive, digest) or temporary_copy(archive)
    except OSError as error:
        exit_with_error(
            "cannot unpack %s: %s. Set TMPDIR to a folder with room." % (archive, error)
        )
    sys.path.insert(0, folder)

    from envdoctor.__main__ import main

    sys.exit(main(discover=False))


def exit_with_error(message):
    sys.stderr.write("envdoctor: %s\n" % message)
    sys.exit(2)


def cached_copy(archive, digest):
    """Unpack into the cache folder. Return None if that fails, or other users can write there."""
    import shutil
    import tempfile

    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    cache = os.environ.get("ENVDOCTOR_CACHE_DIR") or os.path.join(base, "envdoctor")
    if COPY_VARIABLE in os.environ or "--no-cache" in sys.argv or not os.path.isabs(cache):
        return None
    folder = os.path.join(cache, "pyz-" + digest)
    try:
        os.makedirs(cache, mode=0o700, exist_ok=True)
        if not is_private(cache) or (os.path.lexists(folder) and not is_private(folder)):
            return None
        if not is_complete(archive, folder):
            shutil.rmtree(folder, ignore_errors=True)
            # The rename is atomic, so a concurrent run never sees a partial copy.
            with tempfile.TemporaryDirectory(dir=cache) as draft:
                unpack(archive, os.path.join(draft, "copy"))
                os.rename(os.path.join(draft, "copy"), folder)
    except OSError:
        return None
    return folder


def temporary_copy(archive):
    import atexit
    import shutil
    import tempfile

    folder = os.environ[COPY_VARIABLE] = os.environ.get(COPY_VARIABLE) or tempfile.mkdtemp(
        prefix="envdoctor-"
    )
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    unpack(archive, folder)
    # Cache entries are valid for one copy of the code, so keep them inside this temporary copy.
    os.environ["ENVDOCTOR_CACHE_DIR"] = os.path.join(folder, "cache")
    return folder


def is_private(folder):
    status = os.stat(folder)
    return not hasattr(os, "getuid") or (status.st_uid == os.getuid() and not status.st_mode & 0o22)


def is_complete(archive, folder):
    """Check every file: cache cleaners delete single files, and a missing rule gives no error."""
    import zipfile

    with zipfile.ZipFile(archive) as files:
        paths = {os.path.join(folder, file.filename): file.file_size for file in files.infolist()}
    return all(os.path.isfile(p) and os.path.getsize(p) == size for p, size in paths.items())


def unpack(archive, folder):
    import zipfile
    import zlib

    os.makedirs(folder, mode=0o700, exist_ok=True)
    try:
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
    except (zipfile.BadZipFile, zlib.error) as error:
        exit_with_error("%s is damaged (%s); copy it again." % (archive, error))

"""Build a single file that runs envdoctor where there is no pip and no network."""

from __future__ import annotations

import argparse
import os
import sys

from envdoctor.bundle.archive import OLDEST_PYTHON, build_archive
from envdoctor.model.errors import EnvdoctorError
from envdoctor.model.words import size_in_words
from envdoctor.system.files import write_atomically


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m envdoctor.bundle", description=__doc__, allow_abbrev=False
    )
    parser.add_argument(
        "--output", metavar="FILE", default="envdoctor.pyz", help="default: %(default)s"
    )
    path = parser.parse_args().output
    try:
        archive = build_archive()
        write_atomically(path, archive)
        if os.path.isfile(path):
            mode = os.stat(path).st_mode
            os.chmod(path, mode | (mode & 0o444) >> 2)  # whoever may read it may run it
    except EnvdoctorError as error:
        parser.exit(2, f"envdoctor: {error}\n")
    except OSError as error:
        parser.exit(2, f"envdoctor: cannot build {path}: {error.strerror}\n")
    oldest = ".".join(map(str, OLDEST_PYTHON))
    size = size_in_words(len(archive))
    sys.stderr.write(f"Wrote {path} ({size}). It runs on Python {oldest} and later.\n")


if __name__ == "__main__":
    main()

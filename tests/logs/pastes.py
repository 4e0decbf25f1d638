"""A sample log, and functions that damage it as log collectors and copy-and-paste do."""

import html
import json
import re
import textwrap

SITE = "/srv/venv/lib/python3.11/site-packages"
LOG = f"""\
Traceback (most recent call last):
  File "/srv/app/train.py", line 3, in <module>
    import shop
  File "{SITE}/shop/__init__.py", line 12, in <module>
    from ._till import ring
    ^^^^^^^^^^^^^^^^^^^^^^^
ImportError: {SITE}/shop/_till.so: failed to map segment from shared object
"""


def prefixed(prefix):
    return lambda log: "".join(
        prefix.replace("NN", str(10 + number % 50)) + line
        for number, line in enumerate(log.splitlines(keepends=True))
    )


def wrap_last(log, wrap):
    head, _, last = log.rstrip("\n").rpartition("\n")
    return "\n".join([head, *wrap(last)])


PREFIXES = {
    "rank": "[rank3]: ",
    "iso time": "2031-04-05T06:07:NN.123456789Z ",
    "kubernetes": "2031-04-05T06:07:NN.123456789+02:00 stderr F ",
    "journald": "Apr  5 06:07:NN node7 trainer[4021]: ",
    "compose": "trainer-1  | ",
    "compose without a number": "trainer  | ",
    "buildkit": "#9 NN.41 ",
    "airflow": "[2031-04-05, 06:07:NN UTC] {subprocess.py:93} INFO - ",
    "ray": "(Worker pid=4021, ip=10.0.0.7) ",
    "mpirun": "[1,0]<stderr>:",
    "srun": " 3: ",
    "markdown quote": "> ",
    "comment": "# ",
    "bullets": "- ",
    "numbered": "NN. ",
    "a logger of its own": "E0405 06:07:NN.000 4021 engine.py:389] ",
}
OTHER_DAMAGE = {
    "colour": lambda log: re.sub(r"(\w+Error|File)", "\x1b[1;31m\\1\x1b[0m", log),
    "colour without its escape": lambda log: re.sub(r"(\w+Error|File)", r"[1;31m\1[0m", log),
    "crlf": lambda log: log.replace("\n", "\r\n"),
    "lost indentation": lambda log: re.sub(r"(?m)^ +", "", log),
    "no-break spaces": lambda log: log.replace(" ", "\xa0"),
    "curly quotes": lambda log: re.sub(r'"([^"\n]*)"', "\u201c\\1\u201d", log),
    "double spaced": lambda log: log.replace("\n", "\n\n"),
    "html": html.escape,
    "prose": lambda log: f"Hi! I get an ImportError: help\n```python\n{log}```\nAny ideas?\n",
    "progress bar": lambda log: "".join(f"\r{n}%|###| {n}/99" for n in range(99)) + log,
}
LAST_DAMAGE = {
    "json": lambda log: json.dumps({"message": log}),
    "json twice": lambda log: json.dumps({"log": json.dumps({"message": log})}),
    "repr": repr,
    "one line": lambda log: " ".join(log.split()),
    "syslog newlines": lambda log: log.replace("\n", "#012"),
    "wrapped": lambda log: wrap_last(log, lambda line: textwrap.wrap(line, 80)),
    "wrapped in words": lambda log: wrap_last(log, lambda line: re.findall(".{1,72}", line)),
    "all wrapped": lambda log: "\n".join(re.findall(".{1,60}", log)),
    "clipped": lambda log: log[log.index(SITE) + 5 :],
}
DAMAGE = {**{name: prefixed(p) for name, p in PREFIXES.items()}, **OTHER_DAMAGE, **LAST_DAMAGE}

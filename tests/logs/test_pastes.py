"""However a log was damaged or encoded, it gets the same diagnosis."""

import gzip
import random

import pytest

from envdoctor.examination.diagnosis import diagnose
from envdoctor.examination.examiner import Examiner, Options
from envdoctor.logs.parse import read_failure
from envdoctor.logs.sources import LogReader, read_file
from tests.logs import pastes
from tests.logs.pastes import LOG


@pytest.fixture(scope="module")
def examiner():
    return Examiner(Options(cache=False))


def assert_understood(examiner, failure):
    assert diagnose(examiner, failure, probe=False).findings[0].id == "noexec-mount", failure.text
    assert (failure.exception, failure.package) == ("ImportError", "shop"), failure.text
    assert failure.environment_facts["python.series"] == "3.11"


@pytest.mark.parametrize("damage", pastes.DAMAGE)
def test_one_kind_of_damage(damage, examiner):
    assert_understood(examiner, read_failure(pastes.DAMAGE[damage](LOG)))


@pytest.mark.parametrize("seed", range(60))
def test_several_kinds_of_damage_together(seed, examiner):
    choose = random.Random(seed).choice
    log = pastes.prefixed(choose([*pastes.PREFIXES.values()]))(LOG)
    log = pastes.prefixed(choose([*pastes.PREFIXES.values()]))(log)
    assert_understood(examiner, read_failure(choose([*pastes.OTHER_DAMAGE.values()])(log)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_an_encoding_in_chunks_of_any_size(encoding, examiner):
    data = ("Démarrage\n" * 500 + LOG).encode(encoding)
    reader = LogReader()
    for start in range(0, len(data), 7):
        reader.feed(data[start : start + 7])
    assert_understood(examiner, reader.failure())


COLOURED = pastes.DAMAGE["colour"](LOG)
DAMAGED_BYTES = {
    "invalid bytes in UTF-8": b"\xff\x80 \xe9\n" + LOG.encode(),
    "UTF-8 cut inside its first character": f"━\n{LOG}".encode()[1:],
    "UTF-8 cut inside its last character": f"{LOG}\n━".encode()[:-1],
    "UTF-16 cut inside its last character": f"{LOG}\n━".encode("utf-16")[:-1],
    "UTF-16 with a lone surrogate": f"\ud83d\n{LOG}".encode("utf-16", "surrogatepass"),
    "coloured UTF-16 without a byte order mark": COLOURED.encode("utf-16-le"),
    "a few leading zeros": bytes(101) + LOG.encode(),
    "many leading zeros": bytes(9000) + LOG.encode(),
}


@pytest.mark.parametrize("damage", DAMAGED_BYTES)
def test_damaged_bytes_do_not_change_the_encoding(damage, examiner, tmp_path):
    (tmp_path / "job.log").write_bytes(DAMAGED_BYTES[damage])
    assert_understood(examiner, read_file("job.log"))


def test_html_entities_are_unescaped():
    assert read_failure("KeyError: &#34;a&#x27; &lt;&apos;&amp;lt;").text == "KeyError: \"a' <'&lt;"


@pytest.mark.parametrize("line", ["GET /a?b=1&copy=2&lt=3&#4", "p = &params; q = &reg;", "a && b"])
def test_an_ampersand_in_plain_text_is_kept(line):
    assert read_failure(line).text == line


@pytest.mark.parametrize("name", ["shop._errors._TillMemoryError", "shop.NotFound", "shop.error"])
def test_an_exception_of_any_name(name):
    assert read_failure(LOG.replace("ImportError", name)).exception == name


def test_a_compressed_log(examiner, tmp_path):
    (tmp_path / "job.log.gz").write_bytes(gzip.compress(LOG.encode()))
    assert_understood(examiner, read_file("job.log.gz"))


@pytest.mark.parametrize(
    ("line", "signal"),
    [
        ("train.sh: line 4: 811 Segmentation fault      (core dumped) python train.py", "SIGSEGV"),
        ("zsh: illegal hardware instruction  python train.py", "SIGILL"),
        ("Killed", "SIGKILL"),
        ("Aborted (core dumped)", "SIGABRT"),
        ("Process finished with exit code 139 (interrupted by signal 11)", "SIGSEGV"),
        ("CalledProcessError: Command 'x' died with <Signals.SIGBUS: 7>.", "SIGBUS"),
        ("The user aborted the download, and 3 jobs were killed on purpose", None),
        ("KeyError: 'bus error'", None),
        ("signal.signal(signal.SIGSEGV, handler)", None),
        (f"{LOG}Sending SIGKILL to the other workers", None),
    ],
)
def test_signals(line, signal):
    assert read_failure(line).signal == signal


@pytest.mark.parametrize(
    ("path", "facts"),
    [
        (
            r"C:\Users\me\anaconda3\Lib\site-packages\a.py",
            {"host.os": "windows", "python.kind": "conda"},
        ),
        (
            "/Users/me/.venv/lib/python3.9/site-packages/a.py",
            {"host.os": "macos", "python.kind": "venv", "python.series": "3.9"},
        ),
        ("/opt/site-packages/Shop_Kit-1.4.2-py3.8.egg/a.py", {"package.shop-kit": "1.4.2"}),
        ("/x/lib/python3.9/a.py /x/lib/python3.12/a.py", {}),
    ],
)
def test_environment_facts_are_read_from_paths(path, facts):
    assert read_failure(f'File "{path}", line 1, in f').environment_facts == facts


@pytest.mark.parametrize(
    ("log", "exception"),
    [
        ("shop.exceptions.Misconfigured: no till", "shop.exceptions.Misconfigured"),
        ("`ValueError: no till`", "ValueError"),
        ('File "a.py", line 1, in f\nread()\nerror: the picture is empty', "error"),
        ("error: the build failed", None),
    ],
)
def test_an_exception_without_a_full_traceback(log, exception):
    assert read_failure(log).exception == exception


@pytest.mark.parametrize(
    ("line", "missing"),
    [
        ("ERROR store.py: cannot start: No module named 'yaml'", "yaml"),
        ("WARNING: No module named 'yaml', so settings are not read", None),
        ("No module named 'yaml'; falling back on JSON", None),
        ("No module named 'yaml'\nSegmentation fault", None),
        ("No module named 'yaml'\nKeyError: 'price'", None),
    ],
)
def test_an_import_error_that_was_only_logged(line, missing):
    missing_name = read_failure(line).missing_name
    assert (missing_name and missing_name.name) == missing


def test_a_backtrace_from_lldb():
    failure = read_failure(
        "* thread #1, stop reason = EXC_BAD_ACCESS (code=1, address=0x0)\n"
        "  * frame #0: 0x0000000100001000 libtills.dylib`add_up(int) + 12\n"
        "    frame #1: 0x0000000100002000 Python`cfunction_call + 60\n"
    )
    assert failure.signal == "SIGSEGV"
    assert [frame.function for frame in failure.frames] == ["cfunction_call", "add_up(int)"]


def test_the_quote_of_a_long_line_shows_the_symptom(examiner):
    failure = read_failure("context " * 90 + LOG.splitlines()[-1])
    quote = diagnose(examiner, failure, probe=False).findings[0].evidence[0]
    assert "failed to map segment" in quote


@pytest.mark.parametrize(
    ("typed", "importing"),
    [
        (">>> import shop\n>>> import tills.money", ("tills",)),
        ('$ python3 -c "from tills import money"', ("tills",)),
        (">>> import tills\n>>> tills.open_up()", ()),
        ('$ python3 -c "import tills; tills.open_up()"', ()),
    ],
)
def test_a_crash_right_after_a_typed_import(typed, importing):
    assert read_failure(f"{typed}\nSegmentation fault (core dumped)\n").importing == importing

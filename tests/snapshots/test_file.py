"""Loading snapshot files that are old, too new, truncated, damaged or saved by another program."""

import json
import os
import sys
from pathlib import Path

import jsonschema
import pytest

from envdoctor import EnvdoctorError
from envdoctor.model.facts import Unknown
from envdoctor.snapshots.file import SIZE_LIMIT, load_snapshot, parse_snapshot
from envdoctor.snapshots.masking import without_secrets
from tests.support import command

# Written by envdoctor 0.1.0. Every later version must read it, so it is never regenerated.
VERSION_1 = Path(__file__).with_name("snapshot-v1.json")


def document(facts=None, **more):
    facts = {"package.acme": "2.0"} if facts is None else facts
    whole = {"format": "envdoctor-snapshot", "schema": 1, "facts": facts, **more}
    return json.dumps(whole, indent=2)


def load(content):
    Path("s.json").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_snapshot("s.json")


def test_a_version_1_file_is_still_read():
    schema = json.loads((command.ROOT / "envdoctor/schemas/snapshot.schema.json").read_text())
    jsonschema.validate(json.loads(VERSION_1.read_text()), schema)

    found = command.report("check", "--snapshot", VERSION_1)

    assert "libgone.so.1" in command.finding(found, "library-missing")["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_as_windows_saves_it(encoding):
    assert load(document().replace("\n", "\r\n").encode(encoding)).get("package.acme") == "2.0"


def test_as_it_is_copied_from_a_bug_report():
    assert load(f"```json\n{document()}\n```\n").get("package.acme") == "2.0"


def test_a_file_that_is_cut_anywhere_says_so():
    whole = document({"package.acme": "2.0", "env.X": 'a "{" \u00e9', "host.root": True})
    for size in range(1, len(whole)):
        for line_end in ("", "\n"):
            with pytest.raises(EnvdoctorError, match="is cut short"):
                parse_snapshot(whole[:size] + line_end, "s.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("numpy==2.0\n", "is not an envdoctor snapshot"),
        ('{"schema": 1, "findings": []}', "is not an envdoctor snapshot"),
        ('["envdoctor-snapshot"]', "is not an envdoctor snapshot"),
        (b"\x80\x04\x95\xff\x00", "is not an envdoctor snapshot"),
        (
            document(schema=2, envdoctor="9.0"),
            r"newer snapshot \(format 2, written by envdoctor 9.0",
        ),
        (document(schema="1"), "`schema` should be"),
        (document([]), "has no `facts`"),
        (document() * 2, "line 7 is not valid JSON"),
        (document().replace("1,", "1"), "line 4 is not valid JSON"),
        (document().replace('"2.0"', "[" * 100_000), "nested deeper than the JSON parser"),
        (document().replace('"2.0"', "9" * 9000), "a number of 9,000 digits"),
        (document().replace('"2.0"', '"1", "package.acme": "2"'), "gives `package.acme` twice"),
        (document({"package.acme": 2.0}), "`package.acme` should be text, not 2.0"),
        (document({"shm.size": True}), "`shm.size` should be a whole number"),
        (document({"cpu.features": [1]}), "should be a list of text"),
        (document({"mounts.noexec": [{}] * 50_001}), "more items than the limit of 50,000"),
        (document({"mounts.noexec": ["/data"]}), "should be a list of objects"),
        (document({"mounts.noexec": [{"packages": "a"}]}), "`packages` in `mounts.noexec`"),
        (document({"mounts.noexec": [{"severity": "fatal"}]}), "one of error, warning, note"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_bad_files_say_what_is_wrong(content, message):
    with pytest.raises(EnvdoctorError, match=message):
        load(content)


def test_a_path_that_cannot_be_read_gives_its_reason():
    os.mkfifo("pipe")
    with open("huge", "wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    problems = {"pipe": "is empty", "huge": "the limit", ".": "not a regular", "no": "No such file"}
    for path, message in problems.items():
        with pytest.raises(EnvdoctorError, match=message):
            load_snapshot(path)


@pytest.mark.parametrize("value", ["[]", "{}", "0"])
def test_too_many_values_are_refused_before_they_fill_the_memory(value):
    many = f"[{f'{value},' * 10_000_000}0]"
    Path("s.json").write_text(document().replace('"2.0"', many))
    ran = command.doctor("check", "--snapshot", "s.json", wrap=command.with_memory_limit(400))
    assert ran.returncode == 2
    assert "more values than a snapshot's limit of 500,000" in ran.stderr


def test_from_a_pipe():
    found = command.report("check", "--snapshot", "/dev/stdin", stdin=VERSION_1.read_text())
    assert "library-missing" in command.alarms(found)


def test_facts_of_a_later_version_are_harmless():
    later = {"tpu.count": 4, "tpu.heat": {"a": [1.5]}, "python.*": 5, "failure.signal": "SIGSEGV"}

    snapshot = load(document(later, signed_by="a later version"))

    assert snapshot.get("tpu.count") == 4
    assert isinstance(snapshot.get("python.version"), Unknown)
    assert command.report("check", "--snapshot", "s.json")["findings"] == []
    assert command.report("diff", "s.json", "s.json")["differences"] == []


@pytest.mark.parametrize("facts", [{"tpu.layout": "X"}, {"mounts.noexec": [{"layout": "X"}]}])
def test_deep_nesting_that_the_parser_accepts_breaks_no_command(facts):
    Path("s.json").write_text(document(facts).replace('"X"', "[" * 700 + "]" * 700))
    assert command.report("diff", "s.json", "s.json")["differences"] == []
    assert without_secrets(load_snapshot("s.json"), [], {}).facts.keys() == facts.keys()


def test_a_field_that_the_writer_did_not_know_is_unknown():
    facts = {"mounts.noexec": [{"mount": "/data"}]}
    snapshot = load(document(facts, fields={"mounts.noexec": ["mount", "folder"]}))

    (item,) = snapshot.items("mounts.noexec")

    assert item.get("folder") is None
    assert isinstance(item["variable"], Unknown)


AUDIT = """
import sys
def audit(event, arguments):
    starts_program = event.startswith(("subprocess", "os.exec", "os.system"))
    if starts_program or "/planted" in repr(arguments[:1]):
        print("ACTED", event)
sys.addaudithook(audit)
import envdoctor
print(len(envdoctor.check(snapshot="s.json").findings), "findings")
"""


def test_loading_runs_nothing_and_opens_no_path_in_it():
    text = VERSION_1.read_text()
    prefix = json.loads(text)["facts"]["python.prefix"]
    Path("s.json").write_text(text.replace(prefix, os.path.abspath("planted")))

    ran = command.run(sys.executable, "-c", AUDIT)

    assert ran.stdout.endswith("findings\n"), ran.stderr
    assert "ACTED" not in ran.stdout

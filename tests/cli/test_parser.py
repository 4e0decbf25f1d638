"""The forms of command line that argparse's subparsers do not accept by themselves."""

import pytest

from envdoctor.cli import commands
from envdoctor.cli.parser import parse
from envdoctor.model.errors import EnvdoctorError


def parse_line(line, program="envdoctor"):
    return parse(line.split(), program=program, discover=True, variables={})


@pytest.mark.parametrize("program", ["envdoctor", "%envdoctor"])
@pytest.mark.parametrize("line", ["check -v a b", "check a -v b", "check a b -v", "-v a b"])
def test_options_may_come_before_between_and_after_modules(line, program):
    arguments = parse_line(line, program)
    assert (arguments.modules, arguments.verbose) == (["a", "b"], True)


@pytest.mark.parametrize("line", ["", "--format json", "--rules rules"])
def test_the_default_command_is_check(line):
    assert parse_line(line).execute is commands.check


@pytest.mark.parametrize("start", ["run", "run --", "run --no-trace", "run --no-trace --"])
def test_the_options_of_the_users_program_are_not_parsed(start):
    arguments = parse_line(f"{start} python -v --version -h --output x")
    assert arguments.command[-6:] == ["python", "-v", "--version", "-h", "--output", "x"]
    assert (arguments.verbose, arguments.output) == (False, None)


@pytest.mark.parametrize("line", ["check --form json", "run --form json"])
def test_an_abbreviation_is_refused_with_a_pointer_to_the_commands_help(line):
    with pytest.raises(EnvdoctorError, match=f"--form\nTry `envdoctor {line.split()[0]} --help`"):
        parse_line(line)


@pytest.mark.parametrize(
    ("line", "usage"), [("help", "envdoctor [-h]"), ("diff -h", "envdoctor diff [-h]")]
)
def test_help(line, usage, capsys):
    with pytest.raises(SystemExit, match="0"):
        parse_line(line)
    assert capsys.readouterr().out.startswith(f"usage: {usage}")

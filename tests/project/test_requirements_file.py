import pytest

from envdoctor.project.requirements_file import LineError, split_lines


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_logical_line_knows_its_physical_lines(newline):
    physical = ["# top \\", "Acme_Lib[x]==1.0 \\", "  --hash=sha256:aa \\", "  --hash sha256:bb"]
    first, second = split_lines(newline.join([*physical, "", "other  # why", ""]))
    assert (first.start, first.end, str(first.requirement)) == (1, 4, "acme-lib[x]==1.0")
    assert first.options == (("--hash", "sha256:aa"), ("--hash", "sha256:bb"))
    assert (second.start, second.end, second.text) == (5, 6, "other")


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("-r base.txt", ("--requirement", "base.txt")),
        ("-rbase.txt", ("--requirement", "base.txt")),
        ("--requirement=base.txt", ("--requirement", "base.txt")),
        ('-c "my pins\\all.txt"', ("--constraint", "my pins\\all.txt")),
        ("--extra-index https://x.invalid/s", ("--extra-index-url", "https://x.invalid/s")),
        ("--pre", ("--pre", "")),
    ],
)
def test_options_get_their_long_names(text, option):
    (line,) = split_lines(text)
    assert (line.requirement, line.options) == (None, (option,))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("-e .", None),
        ("-e .[dev]", None),
        ("./vendor/acme", None),
        ("git+https://x.invalid/acme.git@v1", None),
        ("-e git+git@x.invalid:me/acme.git#egg=acme", "acme"),
        ("git+https://x.invalid/a.git@v1#egg=Acme_Lib[x]&subdirectory=py", "acme-lib"),
        ("https://x.invalid/a.zip#egg=acme-lib-1.0", "acme-lib"),
        ("wheels\\acme_lib-1.0-py3-none-any.whl", "acme-lib"),
        ("https://x.invalid/acme-1.0%2Bcpu-py3-none-any.whl ; os_name == 'nt'", "acme"),
        ("acme @ file:///build/acme_1612/work", "acme"),
        ("acme@git+https://x.invalid/a.git", "acme"),
    ],
)
def test_a_path_or_url_is_a_requirement_only_if_it_has_a_name(text, name):
    (line,) = split_lines(text)
    assert (line.requirement and line.requirement.name) == name
    assert name is None or line.requirement.url


def test_variables_are_expanded_but_stay_out_of_the_text(monkeypatch):
    monkeypatch.setenv("ACME_VERSION", "1.5")
    (line,) = split_lines("acme==${ACME_VERSION}")
    assert (str(line.requirement), line.text) == ("acme==1.5", "acme==${ACME_VERSION}")


def test_a_wildcard_that_old_pip_accepted():
    assert str(split_lines("acme>=1.0.*")[0].requirement) == "acme>=1.0"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("acme=1.0", "pip needs =="),
        ("acme==${NOT_SET_ANYWHERE}", "the variable NOT_SET_ANYWHERE is not set"),
        ("<<<<<<< HEAD", "unfinished merge"),
        ("pip install acme", "leave out `pip install`"),
        ("acme 1.0", "`acme 1.0` is not a requirement"),
        ("-r", "--requirement needs a value"),
        ("- acme", "not an option"),
        ("-r 'base.txt", "No closing quotation"),
        pytest.param("a" * 300_000, "longer than the limit", id="long"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(text, cause):
    with pytest.raises(LineError, match=r"^line 3: ") as raised:
        split_lines(f"fine\n\n{text}\n")
    assert cause in str(raised.value)


def test_a_message_has_no_password():
    with pytest.raises(LineError) as raised:
        split_lines("acme lib @ https://me:hunter2@x.invalid/a.zip")
    assert "hunter2" not in str(raised.value)

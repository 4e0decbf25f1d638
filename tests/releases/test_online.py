"""`--online`, from the command line to a real index on loopback and back to a cured program."""

import json
import os
import shutil
import subprocess

import pytest
from packaging.tags import sys_tags

import envdoctor
from tests.support import command
from tests.support.index import FORMS, IndexServer, Reply

RULE = "release-lacks-name"
OLD = """
def coin(): ...
class Till:
    def __init__(self, loud=False): ...
    def ring(self): ...
"""
NEW = """
def cent(): ...
class Till:
    def __init__(self): ...
    def open(self): ...
"""
SUBCLASS = """
from tills import Till
class Mine(Till):
    def __init__(self):
        super().__init__(
            loud=True,
        )
Mine()
"""
TILLS = {
    "0.9": {"tills/__init__.py": ""},
    **{v: {"tills/__init__.py": OLD, "tills/money.py": ""} for v in ("1.0", "1.1", "1.4")},
    **{v: {"tills/__init__.py": NEW} for v in ("2.0", "2.1", "3.0")},
}
SHOP = {
    **{v: {"shop/__init__.py": "from tills import coin"} for v in ("1.0", "1.1")},
    **{v: {"shop/__init__.py": "from tills import cent"} for v in ("1.2", "2.0")},
}


def publish(server, **options):
    """`options` maps a version of tills, written as `v1_4`, to the keywords of its wheel."""
    for version, files in TILLS.items():
        server.add_wheel(
            "tills", version, files, **options.get(f"v{version.replace('.', '_')}", {})
        )
    for version, files in SHOP.items():
        server.add_wheel("shop", version, files, requires=["tills"])


@pytest.fixture
def server(monkeypatch, own_cache):
    with IndexServer() as server:
        for name, value in server.variables().items():
            monkeypatch.setenv(name, value)
            if not value:  # uv refuses an empty setting
                monkeypatch.delenv(name)
        yield server


@pytest.fixture
def install(venv):
    def install(tills, shop=None):
        venv.add("tills", tills, TILLS[tills])
        if shop:
            venv.add("shop", shop, SHOP[shop], requires=["tills"])

    return install


@pytest.fixture
def run(venv, run_with_report, tmp_path):
    def run(code, *options, **keywords):
        (tmp_path / "app.py").write_text(f"{code}\n")
        options = options or ["--online"]
        return run_with_report(venv.python, "app.py", options=options, **keywords)[1]

    return run


def requirements(finding):
    commands = filter(None, (remedy["command"] for remedy in finding["remedies"]))
    return [line.rpartition(" ")[2].strip("'") for line in commands]


def projects_asked(server):
    return {request.path.split("/")[2] for request in server.requests if "/simple/" in request.path}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_index(form, install, run, tmp_path, own_cache):
    install("2.1", "1.0")
    with IndexServer(**FORMS[form]) as server:
        publish(server)
        variables = server.variables()
        if form == "folder":
            url = server.write_folder(tmp_path / "index")
            variables.update(PIP_INDEX_URL=url, UV_DEFAULT_INDEX=url)
        report = run("import shop", env=variables)
    finding = command.finding(report, RULE)
    assert (command.alarms(report), report["verdict"]) == ([RULE], "environment")
    assert finding["message"].startswith(
        "tills had `tills.coin` up to 1.4; 2.0 removed it. shop 1.0"
    )
    assert requirements(finding) == ["tills<2.0", "shop>=1.2"]
    stored = b"".join(path.read_bytes() for path in own_cache.rglob("*") if path.is_file())
    assert b"example.com" not in stored + json.dumps(report).encode()


@pytest.mark.parametrize("choice", [0, 1])
@pytest.mark.parametrize(("tills", "shop"), [("2.1", "1.0"), ("1.1", "2.0")])
def test_both_commands_cure(tills, shop, choice, server, venv, run):
    if not shutil.which("uv"):
        command.lacking("uv")
    publish(server)
    options = ["--python", venv.python, f"tills=={tills}", f"shop=={shop}"]
    installed = command.run("uv", "pip", "install", "--no-cache", *options)
    assert installed.returncode == 0, installed.stderr
    remedies = command.finding(run("import shop"), RULE)["remedies"]
    assert venv.cured_by(remedies[choice], "import shop", env={"UV_NO_CACHE": "1"})


@pytest.mark.parametrize(
    ("tills", "code", "says", "wanted"),
    [
        ("3.0", "import tills.money", "the module `tills.money` up to 1.4; 2.0 removed", "<2.0"),
        ("0.9", "import tills.money", "`tills.money` from 1.0 up to 1.4; 2.0", ">=1.0,<2.0"),
        ("1.0", "import tills; tills.cent", "added `tills.cent` in 2.0", ">=2.0,<3.0"),
        ("2.0", SUBCLASS, "keyword `loud` of `Till()` up to 1.4", "<2.0"),
        ("2.0", "import tills; tills.Till().ring()", "`Till.ring` up to 1.4", "<2.0"),
        ("2.0", "import tills; tills.Till(loud=1)", "keyword `loud` of `Till()` up to 1.4", "<2.0"),
        ("1.0", "import tills\nclass Mine(tills.Till): ...\nMine().open()", "in 2.0", ">=2.0,<3.0"),
    ],
)
def test_own_code_that_was_written_for_another_release(
    tills, code, says, wanted, server, install, run
):
    publish(server)
    install(tills)
    report = run(code)
    finding = command.finding(report, RULE)
    assert (report["verdict"], finding["confidence"]) == ("environment", "confirmed")
    assert says in finding["message"]
    assert requirements(finding) == [f"tills{wanted}"]
    assert projects_asked(server) == {"tills"}


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("import tills; tills.centt()", "so it is a typo. Did you mean `cent`?"),
        ("import tills.invented", "It is a typo, or"),
        ("import tills; tills.Till().opeen()", "Did you mean `open`?"),
    ],
)
def test_a_name_that_no_release_has_is_a_typo(code, says, server, install, run):
    publish(server)
    install("3.0")
    report = run(code)
    assert (report["verdict"], command.alarms(report)) == ("code", [])
    assert says in command.finding(report, "name-in-no-release")["message"]


def test_an_attribute_that_may_come_from_elsewhere_is_no_typo(server, install, run):
    publish(server)
    install("3.0")
    assert run("import tills; tills.Till().plugin")["verdict"] == "unknown"
    assert run("import tills; tills.plugin")["verdict"] == "unknown"


def test_a_name_in_a_prerelease_is_no_typo(server, install, run):
    publish(server)
    server.add_wheel("tills", "4.0rc1", {"tills/__init__.py": "cents = 1"})
    install("3.0")
    assert requirements(command.finding(run("from tills import cents"), RULE)) == ["tills==4.0rc1"]


def test_the_version_is_not_blamed_if_it_has_the_name(server, venv, run):
    publish(server)
    venv.add("tills", "1.1", {"tills/__init__.py": "# edited"})
    report = run("from tills import coin")
    assert RULE not in command.alarms(report)
    assert report["verdict"] != "code"
    assert "As published, tills 1.1 has `tills.coin`" in " ".join(report["remarks"])


@pytest.mark.parametrize(
    ("unfit", "wanted"),
    [
        ({"requires_python": ">=4"}, "tills<2.0"),  # an installer leaves it out by itself
        ({"yanked": True}, "tills<2.0"),
        ({"tag": "cp27-cp27mu-manylinux1_x86_64"}, "tills<1.4"),
    ],
)
def test_only_releases_that_fit_are_offered(unfit, wanted, server, install, run):
    publish(server, v1_4=unfit)
    if "tag" in unfit:
        server.add_sdist("tills", "1.4", TILLS["1.4"])
    install("2.1")
    finding = command.finding(run("from tills import coin"), RULE)
    assert finding["remedies"][0]["text"].startswith("Go back to tills 1.1,")
    assert requirements(finding) == [wanted]


def test_no_release_fits(server, install, run):
    publish(server, **{key: {"requires_python": "<3"} for key in ("v1_0", "v1_1", "v1_4")})
    install("2.1", "1.0")
    finding = command.finding(run("import shop"), RULE)
    assert requirements(finding) == ["shop>=1.2"]
    assert (
        "No release of tills that has it can be installed for Python"
        in finding["remedies"][1]["text"]
    )


@pytest.mark.parametrize(
    ("needed", "wanted"),
    [("tills<1.2", ["tills<1.4", "shop>=1.2"]), ("tills>=2", ["shop>=1.2", "bank"])],
)
def test_the_ranges_of_other_packages_count(needed, wanted, server, venv, install, run):
    publish(server)
    install("2.1", "1.0")
    venv.add("bank", requires=[needed])
    assert requirements(command.finding(run("import shop"), RULE)) == wanted
    assert projects_asked(server) == {"tills", "shop"}


def test_releases_with_only_an_sdist_are_read_and_never_run(server, install, run, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    for version, files in TILLS.items():
        trapped = {f"src/{path}": trap + text for path, text in files.items()}
        server.add_sdist("tills", version, {**trapped, "setup.py": trap})
    install("3.0")
    assert requirements(command.finding(run("from tills import coin"), RULE)) == ["tills<2.0"]
    assert not (tmp_path / "ran").exists()


def test_a_damaged_wheel_is_passed_over(server, install, run):
    publish(server)
    server.add_file("tills", "tills-1.5-py3-none-any.whl", b"not a zip")
    install("3.0")
    finding = command.finding(run("from tills import coin"), RULE)
    assert "up to 1.4; 2.0 removed it" in finding["message"]
    assert "unread: 1.5 could not be read, so the change may be there" in finding["evidence"]
    assert requirements(finding) == ["tills<1.5"]


def test_the_caller_is_followed_when_its_module_is_renamed(server, venv, run):
    publish(server)
    uses = "from tills import coin"
    layouts = {"1": ("a", uses), "2": ("b", uses), "3": ("b", "")}
    for version, (module, text) in layouts.items():
        server.add_wheel("bank", version, {"bank/__init__.py": "", f"bank/{module}.py": text})
    venv.add("tills", "2.1", TILLS["2.1"])
    venv.add("bank", "1", {"bank/__init__.py": "", "bank/a.py": uses})
    assert requirements(command.finding(run("import bank.a"), RULE)) == ["tills<2.0", "bank>=3"]


def test_check(server, venv, install):
    publish(server)
    install("2.1", "1.0")
    offline = command.doctor("check", "--python", venv.python).stdout
    assert f"envdoctor check --online --python {venv.python}\n\n1 error" in offline
    assert server.requests == []
    report = venv.check("--online")
    assert command.alarms(report) == [RULE]
    assert requirements(report["findings"][0]) == ["tills<2.0", "shop>=1.2"]


def test_a_healthy_check_asks_nothing(server, venv, install):
    install("2.1", "2.0")
    assert command.alarms(venv.check("--online")) == []
    assert server.requests == []


def test_a_log_alone_names_the_release_but_gives_no_command(server, venv, install):
    publish(server)
    install("2.1", "1.0")
    log = venv.run("import shop").stderr
    finding = command.finding(command.report("diagnose", "--no-probe", "--online", stdin=log), RULE)
    assert "from 1.0 up to 1.4; 2.0 removed it" in finding["message"]
    assert (finding["confidence"], requirements(finding)) == ("possible", [])
    assert "`tills>=1.0,<2.0`" in finding["remedies"][0]["text"]
    assert "`shop>=1.2`" in finding["remedies"][1]["text"]


@pytest.mark.parametrize("call", ["from tills import Till\nTill(loud=1)", "t.make().ring()"])
def test_a_log_alone_finds_the_class_in_the_callers_source(call, server, venv):
    publish(server)
    files = {
        "bank/__init__.py": f"import tills as t\nt.make = lambda: getattr(t, 'Till')()\n{call}"
    }
    server.add_wheel("bank", "1.0", files)
    venv.add("tills", "2.1", TILLS["2.1"])
    venv.add("bank", "1.0", files)
    log = venv.run("import bank").stderr
    report = command.report("diagnose", "--no-probe", "--online", stdin=log)
    assert "up to 1.4; 2.0 removed it" in command.finding(report, RULE)["message"]


def test_offline_it_gives_the_command_to_go_online(server, venv, install, tmp_path):
    install("3.0")
    (tmp_path / "my job.log").write_text(venv.run("import tills.money").stderr)
    shown = command.doctor("diagnose", "my job.log", "--no-probe").stdout
    assert "The cause is unknown" in shown
    assert shown.endswith("envdoctor diagnose --online 'my job.log' --no-probe\n")
    ran = command.doctor("run", "--", venv.python, "-c", "import tills.money", "--token=s3cret")
    assert "envdoctor run --online -- COMMAND\n" in ran.stderr
    assert ran.stderr.endswith("envdoctor fix -- COMMAND\n")
    assert server.requests == []


def test_the_variable_turns_it_on_and_settings_cannot(server, install, run, tmp_path):
    publish(server)
    install("3.0")
    assert run("import tills.money", "-v", env={"ENVDOCTOR_ONLINE": "0"})["verdict"] == "unknown"
    (tmp_path / "pyproject.toml").write_text("[tool.envdoctor]\nonline = true\n")
    assert command.doctor("diagnose", stdin="No module named 'tills.money'").returncode == 2
    assert server.requests == []
    (tmp_path / "pyproject.toml").unlink()
    assert RULE in command.alarms(run("import tills.money", "-v", env={"ENVDOCTOR_ONLINE": "1"}))


def test_the_api(server, venv, install, monkeypatch):
    publish(server)
    install("2.1", "1.0")
    log = venv.run("import shop").stderr
    monkeypatch.setenv("ENVDOCTOR_ONLINE", "1")
    assert envdoctor.diagnose(log, python=venv.python, online=False).findings[0].id != RULE
    assert server.requests == []
    assert envdoctor.diagnose(log, python=venv.python).findings[0].id == RULE
    monkeypatch.delenv("ENVDOCTOR_ONLINE")
    assert envdoctor.check(python=venv.python, online=True).findings[0].id == RULE


def test_private_names_stay_on_the_machine(server, venv, install, run, tmp_path):
    (tmp_path / "payroll").mkdir()
    (tmp_path / "payroll/__init__.py").touch()
    run("import payroll.rates")
    command.report("diagnose", "--online", "--no-probe", stdin=venv.run("import payroll.x").stderr)
    command.report("diagnose", "--online", "--no-probe", stdin="No module named 'utils.rates'")
    install("3.0")
    origin = {
        "url": "https://git.example.com/tills.git",
        "vcs_info": {"vcs": "git", "commit_id": "1"},
    }
    (venv.site / "tills-3.0.dist-info/direct_url.json").write_text(json.dumps(origin))
    run("import tills.money")
    assert server.requests == []


@pytest.mark.parametrize(
    ("status", "reason"), [(404, "The index has no package tills"), (429, "429"), (401, "401")]
)
def test_a_refusal_gives_the_offline_answer_and_the_reason(status, reason, server, install, run):
    install("2.1", "1.0")
    server.status, server.retry_after = status, 3600
    offline, online = run("import shop", "-v"), run("import shop")
    assert offline["findings"][0]["look_up"] == offline["look_up"] is not None
    assert online["findings"] == [{**found, "look_up": None} for found in offline["findings"]]
    assert reason in " ".join(online["remarks"])


def test_a_time_out_gives_the_offline_answer(server, venv, install, monkeypatch):
    monkeypatch.setattr("envdoctor.releases.index.connections.SILENCE_SECONDS", 0.1)
    install("2.1", "1.0")
    server.slow = "silent"
    report = envdoctor.check(python=venv.python, online=True)
    assert report.findings[0].id == "name-missing"
    assert "so this is the offline answer" in report.remarks[-1]


def test_the_provider_is_named_even_if_the_caller_cannot_be_read(server, install, run):
    publish(server)
    install("2.1", "1.0")
    server.intercept = lambda request: Reply(403) if "shop" in request.path else None
    report = run("import shop")
    assert requirements(command.finding(report, RULE)) == ["tills<2.0"]
    assert "Could not read the releases of shop" in " ".join(report["remarks"])


def test_a_repeated_look_up_needs_no_request(server, install, run):
    publish(server)
    install("2.1", "1.0")
    first, count = run("import shop"), len(server.requests)
    assert run("import shop") == first
    assert len(server.requests) == count
    run("import shop", "--online", "--no-cache")
    assert len(server.requests) == 2 * count


@pytest.mark.parametrize("options", [[], ["--import"]])
def test_a_terminal_gets_progress(options, server, venv, install):
    publish(server)
    install("2.1", "1.0")
    ours, theirs = os.openpty()
    words = [*command.DOCTOR, "check", "--online", *options, "--python", venv.python]
    variables = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=theirs, env=variables) as child:
        os.close(theirs)
        shown = b""
        while b"Reading the releases of shop" not in shown:
            shown += os.read(ours, 4096)
        assert RULE.encode() in child.stdout.read()
    os.close(ours)


def test_a_name_that_came_back(server):
    for version, text in enumerate(["coin = 1", "coin = 1", "", "", "coin = 1", "coin = 1"]):
        server.add_wheel("tills", str(version), {"tills/__init__.py": text})
    log = "ImportError: cannot import name 'coin' from 'tills'"
    report = command.report("diagnose", "--no-probe", "--online", stdin=log)
    assert "added `tills.coin` in 4." in command.finding(report, RULE)["message"]


def test_an_old_pickle_is_not_taken_for_an_old_release(server, venv):
    new = "class Till:\n def __init__(self): self.bell = 1\n def ring(self): return self.bell"
    server.add_wheel("tills", "1", {"tills/__init__.py": "class Till: ..."})
    server.add_wheel("tills", "2", {"tills/__init__.py": new})
    venv.add("tills", "2", {"tills/__init__.py": new})
    log = venv.run("import tills; object.__new__(tills.Till).ring()").stderr
    assert command.alarms(command.report("diagnose", "--no-probe", "--online", stdin=log)) == []


@pytest.mark.parametrize(
    "code",
    [
        "import tills; from mine import Till; Till(loud=1)",
        "import tills, mine; mine.make().ring()",
        "import tills; tills.coin",
    ],
)
def test_the_users_own_class_or_module_is_not_looked_up(code, server, install, run, tmp_path):
    install("3.0")
    (tmp_path / "mine.py").write_text("class Till:\n def __init__(self): ...\nmake = Till")
    if "mine" not in code:
        (tmp_path / "tills.py").touch()
    assert RULE not in command.alarms(run(code))
    assert server.requests == []


def test_an_unreadable_release_is_no_evidence(server, install, run):
    publish(server)
    install("3.0", "1.0")
    gone = ("tills-0", "tills-1", "shop-1.1")
    server.intercept = lambda r: Reply(404) if any(name in r.path for name in gone) else None
    report = run("import tills; tills.centt")
    assert report["verdict"] == "unknown"
    assert "4 releases could not be read" in " ".join(report["remarks"])
    gone = ("shop-1.1",)
    assert requirements(command.finding(run("import shop"), RULE)) == ["tills<2.0", "shop>=1.2"]


@pytest.mark.parametrize(("version", "is_found"), [("7.0", True), ("1.2", False)])
def test_a_version_that_the_index_lacks_gets_no_command(version, is_found, server, venv, run):
    publish(server)
    venv.add("tills", version)
    found = [f for f in run("from tills import coin")["findings"] if f["id"] == RULE]
    assert [(f["confidence"], requirements(f)) for f in found] == [("possible", [])] * is_found


def test_a_name_from_the_distant_past_is_not_the_cause(server, venv, run):
    for minor in range(6):
        server.add_sdist("tills", f"0.{minor}", TILLS["2.0" if minor else "1.0"])
    server.add_wheel("tills", "3.0", TILLS["3.0"])
    venv.add("tills", "3.0", TILLS["3.0"])
    report = run("import tills; tills.Till().ring()")
    assert report["verdict"] == "unknown"
    assert "last had `Till.ring` in 0.0" in " ".join(report["remarks"])


def test_a_submodule_that_was_not_imported(server, install, run):
    publish(server)
    install("1.1")
    assert "with `import tills.money`" in " ".join(run("import tills; tills.money")["remarks"])


@pytest.mark.parametrize(
    "code",
    [
        "import tills; tills.coin()",
        "import tills.money",
        "import tills; tills.Till(loud=True)",
        "import tills; tills.Till().ring()",
    ],
)
def test_check_names_the_releases_that_a_program_needs(server, install, venv, tmp_path, code):
    publish(server)
    install("2.1")
    (tmp_path / "app.py").write_text(code)
    assert venv.check("app.py")["look_up"]
    assert not server.requests
    report = venv.check("--online", "app.py")
    assert command.alarms(report) == [RULE]
    assert "up to 1.4; 2.0 removed it" in command.finding(report, RULE)["message"]
    assert requirements(command.finding(report, RULE)) == ["tills<2.0"]
    assert "app.py, line 1" in json.dumps(command.finding(report, RULE)["evidence"])


def test_check_names_the_release_of_a_package_that_does_without_a_name_of_numpy(server, venv):
    old, new = ({"shop/__init__.py": f"import numpy\nnumpy.{name}"} for name in ("bool8", "bool_"))
    numpy1, numpy2 = ({"numpy/__init__.py": text} for text in ("bool8 = bool_ = 1", "bool_ = 1"))
    for name, version, files in [
        *[("numpy", "1.26.4", numpy1), ("numpy", "2.0.0", numpy2)],
        *[("shop", "1.0", old), ("shop", "1.1", old), ("shop", "1.2", new)],
    ]:
        server.add_wheel(name, version, files)
    venv.add("numpy", "2.0.0", numpy2)
    venv.add("shop", "1.0", old, requires=["numpy"])
    assert command.alarms(venv.check("shop")) == ["numpy-removed-alias"]
    report = venv.check("--online", "shop")
    assert command.alarms(report) == [RULE]
    assert "shop>=1.2" in requirements(command.finding(report, RULE))


@pytest.mark.parametrize(
    ("is_compiled", "day", "numpy", "goes_back"),
    [
        (True, "2023-01-19", "2.0.0", True),
        (True, "2024-04-10", "2.0.0", False),
        (True, "2023-01-19", "1.26.4", False),
        (False, "2023-01-19", "2.0.0", False),
    ],
)
def test_a_release_from_before_numpy2_takes_numpy_back(
    server, venv, run, is_compiled, day, numpy, goes_back
):
    tag = str(next(sys_tags())) if is_compiled else "py3-none-any"
    publish(server, v1_4={"tag": tag, "uploaded": f"{day}T00:00:00Z"})
    venv.add("numpy", numpy, {"numpy/__init__.py": ""})
    venv.add("tills", "2.1", TILLS["2.1"], requires=["numpy"])
    remedy = command.finding(run("from tills import coin"), RULE)["remedies"][0]
    assert "'tills<2.0'" in remedy["command"]
    assert ("'numpy<2'" in remedy["command"]) == goes_back

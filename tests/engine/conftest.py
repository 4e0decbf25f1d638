import textwrap

import pytest

HEAD = "schema: 1\nid: {id}\ntitle: A title\nseverity: warning\n"


@pytest.fixture
def write_rule(tmp_path):
    """Writes a rule file from a standard four-line header and `body`, and returns its folder."""

    def write(body, id="team-rule"):
        (tmp_path / "rules").mkdir(exist_ok=True)
        (tmp_path / f"rules/{id}.yaml").write_text(
            HEAD.format(id=id) + textwrap.dedent(body).lstrip()
        )
        return tmp_path / "rules"

    return write

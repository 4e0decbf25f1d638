"""Environment variables that name a file which does not exist."""

from tests.support import command


def test_a_certificate_bundle_matters_only_once_it_is_gone(venv, tmp_path):
    venv.add("requests", "2.32.3")
    bundle = tmp_path / "company.pem"
    bundle.write_text("")
    options = {"env": {"REQUESTS_CA_BUNDLE": bundle, "SSL_CERT_FILE": "", "CURL_CA_BUNDLE": None}}
    assert command.alarms(command.report("check", "--python", venv.python, **options)) == []
    bundle.unlink()
    found = command.report("check", "--python", venv.python, **options)
    remedy = command.finding(found, "certificate-bundle-missing")["remedies"][0]
    assert remedy["command"] == "unset REQUESTS_CA_BUNDLE"

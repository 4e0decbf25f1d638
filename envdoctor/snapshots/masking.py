"""Removes secrets, and the names of the user, home folder and host, from a snapshot's facts."""

from __future__ import annotations

import contextlib
import os
import platform
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from envdoctor.model.facts import COMMON_FIELDS, Kind, Unknown, Value
from envdoctor.model.snapshot import Snapshot
from envdoctor.probes.registry import declared_facts, find_fact
from envdoctor.snapshots.variables import REDACTED, allowed_part, without_free_text

USER, HOST = "USER", "HOST"

_SECRET_NAME = re.compile(
    r"token(?!i[sz]er)|secret|passw|passphrase|credential|signature|cookie|(?:api|access)_?key"
    r"|(?<![a-z])(?:key|pass|auth|sig|pat)(?![a-z])",
    re.IGNORECASE,
)
_CREDENTIALS = (
    re.compile(r"(?<=://)[^\s/]+(?=@)"),
    # A password with a raw slash in it, or a proxy that is given without a scheme.
    re.compile(r"(?:(?<=://)|(?<![^\s=]))[\w.%-]{1,64}:(?!\d*/)[^\s@]{1,256}(?=@[\w\[])"),
    re.compile(r"(?<=/t/)[\w-]{16,}(?=/)"),  # a conda channel's token
)
_QUERY = re.compile(r"(://[^\s?]{1,2000}\?)[^\s'\"]+")
_SETTING = re.compile(r"(?<![\w.-])([\w.-]+)=([^\s,;]+)")
# The start of a path, up to a folder such as `lib`. Below that folder, installers choose the names.
_PATH_HEAD = re.compile(
    r"(?<![\w./\\-])(?:[A-Za-z]:)?"
    r"(?:[/\\]+(?!(?:bin|lib|lib64|Lib|site-packages|dist-packages)\b)[^\s/\\:;,'\"]+)+"
)
# The domain after a masked host's name. A single label is more likely a file's extension.
_DOMAIN = re.compile(rf"\b{HOST}(?:\.[a-zA-Z][a-zA-Z\d-]*){{2,8}}\b")
_WORD = re.compile(r"[^\W_]+")
# Kinds and families whose values are the names of software, never of people.
_VERBATIM = (Kind.PACKAGE, Kind.PACKAGES, Kind.VERSION)
_SOFTWARE = (
    *("host.", "cpu.", "installer.", "installed_as.", "wheel."),
    *("python.kind", "python.creator"),
)


class Identity(NamedTuple):
    homes: Collection[str]
    users: Collection[str]
    hosts: Collection[str]


def own_identity(variables: Mapping[str, str]) -> Identity:
    homes = {variables.get(name, "") for name in ("HOME", "USERPROFILE")}
    users = {variables.get(name, "") for name in ("USER", "LOGNAME", "USERNAME", "SUDO_USER")}
    # Windows has no pwd, and a container's user may have no entry.
    with contextlib.suppress(ImportError, KeyError):
        import pwd

        account = pwd.getpwuid(os.getuid())
        homes.add(account.pw_dir)
        users.add(account.pw_name)
    homes = {resolve(h) for h in homes if os.path.isabs(h) for resolve in (str, os.path.realpath)}
    names = (platform.node(), variables.get("HOSTNAME", ""))
    hosts = {part for name in names for part in (name, name.partition(".")[0])}
    hosts = {host for host in hosts if not host.isdigit()} - {"", "localhost"}
    return Identity(homes, users - {""}, hosts)


def without_secrets(
    snapshot: Snapshot, allowed: Collection[str], variables: Mapping[str, str]
) -> Snapshot:
    """Keep only the allowed part of each `allowed` variable, and redact credentials in all facts.

    Any other variable that is set becomes Unknown.
    """
    kept: dict[str, Value] = {}
    for name, value in snapshot.family("env").items():
        if isinstance(value, str):
            is_listed = name in allowed and not _SECRET_NAME.search(name)
            part = allowed_part(name, value) if is_listed else None
            withheld = Unknown(f"{name} is set, but a snapshot leaves its value out")
            kept[f"env.{name}"] = withheld if part is None else part
    if snapshot.text("project.problem"):  # it quotes a line, which may name a private server
        kept["project.problem"] = "one of its files does not parse"
    # A start-up hook may print a secret variable's value, which then appears in another fact.
    # A short value, or the path of a key file, is not treated as a secret.
    secrets = {
        value: REDACTED
        for name, value in variables.items()
        if _SECRET_NAME.search(name) and len(value) >= 12 and not os.path.exists(value)
    }
    # Splitting a search path at colons separates a password from its URL, so match it alone too.
    passwords = re.findall(r"://[^\s/:]+:([^\s/@]+@)", " ".join(variables.values()))
    secrets.update(dict.fromkeys(passwords, f"{REDACTED}@"))
    reduced = _without_quoted_values(without_free_text(snapshot)).updated(kept)
    return _map_text(reduced, lambda text: _redact(text, secrets))


def _without_quoted_values(snapshot: Snapshot) -> Snapshot:
    """Apply the allow-list to the items that quote a `variable` and its `value`."""

    def reduce(item: Any) -> Any:
        name, value = item.get("variable"), item.get("value")
        if not (isinstance(name, str) and isinstance(value, str)):
            return item
        return {**item, "value": allowed_part(name, value) or (value and REDACTED)}

    lists = (fact.name for fact in declared_facts().values() if "value" in fact.fields)
    quoting = {name: items for name in lists if (items := snapshot.items(name))}
    return snapshot.updated({name: list(map(reduce, items)) for name, items in quoting.items()})


def _redact(text: str, secrets: Mapping[str, str]) -> str:
    for secret, replacement in secrets.items():
        text = text.replace(secret, replacement)
    for pattern in _CREDENTIALS:
        text = pattern.sub(REDACTED, text)
    text = _QUERY.sub(rf"\1{REDACTED}", text)
    return _SETTING.sub(lambda s: f"{s[1]}={REDACTED}" if _SECRET_NAME.search(s[1]) else s[0], text)


def anonymous(snapshot: Snapshot, identity: Identity) -> Snapshot:
    """Replace the names of the user, the home folder and the host with placeholders.

    A name that is also the name of some software in the snapshot, such as `ray`, is masked only
    in folder names, and where it is the whole value of a variable.
    """
    masks = {name.lower(): HOST for name in identity.hosts}
    masks.update({name.lower(): USER for name in identity.users})
    vocabulary = _vocabulary(snapshot)
    distinct = [name for name in masks if len(name) > 2 and name not in vocabulary]
    anywhere, in_folders = _any_of(distinct, r"[^\W_]"), _any_of(masks, r"[^\W_]")
    homes = _any_of(_personal_homes(identity), r"[\w.-]")

    def mask_name(found: re.Match[str]) -> str:
        return masks.get(found[0].lower(), USER)

    def mask(text: str) -> str:
        text = homes.sub(lambda h: f"/home/{USER}" if h[0][0] == "/" else rf"C:\Users\{USER}", text)
        text = _PATH_HEAD.sub(lambda head: in_folders.sub(mask_name, head[0]), text)
        return _DOMAIN.sub(HOST, anywhere.sub(mask_name, text))

    bare = {
        f"env.{name}": masks[value.lower()]
        for name, value in snapshot.family("env").items()
        if isinstance(value, str) and value.lower() in masks
    }
    return _map_text(snapshot, mask).updated(bare)


def _personal_homes(identity: Identity) -> list[str]:
    """The home folders that identify a user. In a container the home may be just `/` or `/tmp`."""
    homes = (home.rstrip("/\\") for home in identity.homes)
    return [h for h in homes if len(re.findall(r"[/\\]", h)) > 1 or h[1:] in identity.users]


def _vocabulary(snapshot: Snapshot) -> set[str]:
    """The words that name software in this snapshot."""
    names = [name for name in snapshot.facts if not name.startswith("env.")]
    texts = [str(snapshot.facts[name]) for name in names if name.startswith(_SOFTWARE)]
    texts += [str(item.get("modules")) for item in snapshot.items("packages.all")]
    whole = {name.partition(".")[2].lower() for name in names}
    return {"root", *whole, *_WORD.findall(" ".join([*names, *texts]).lower())}


def _any_of(names: Iterable[str], letter: str) -> re.Pattern[str]:
    """A pattern for any of the names, where it is not next to a character that matches `letter`."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?<!{letter})(?:{choices})(?!{letter})", re.IGNORECASE)


def _map_text(snapshot: Snapshot, change: Callable[[str], str]) -> Snapshot:
    def rewrite(value: Any, kind: Kind | None, kinds: Mapping[str, Kind]) -> Any:
        if isinstance(value, Unknown):
            return Unknown(change(value.reason))
        if isinstance(value, str):
            return value if kind in _VERBATIM else change(value)
        if isinstance(value, Mapping):
            return {key: rewrite(inner, kinds.get(key), {}) for key, inner in value.items()}
        if isinstance(value, (list, tuple)):
            return [rewrite(entry, kind, kinds) for entry in value]
        return value

    facts = {}
    for name, value in snapshot.facts.items():
        fact = find_fact(name)
        fields = {**COMMON_FIELDS, **fact.fields} if fact else {}
        kinds = {key: field.kind for key, field in fields.items()}
        facts[name] = rewrite(value, fact.kind if fact else None, kinds)
    return Snapshot(facts, snapshot.unknown_reason)

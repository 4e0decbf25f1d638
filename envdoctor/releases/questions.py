"""Turns a failure, or a predicted one, into a question for the release history.

Nothing here uses the network. It also decides which names may be sent to the index: only those of
the packages that failed, and none that is known to be the user's own or from another source.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from envdoctor.logs.frames import guess_distribution, module_at
from envdoctor.model.facts import Severity
from envdoctor.model.failure import Failure
from envdoctor.model.snapshot import Snapshot
from envdoctor.releases.clues import (
    find_entry_function,
    find_writer,
    is_users_own,
    places_in_log,
    read_sought,
)
from envdoctor.releases.sought import Sought


class Question(NamedTuple):
    sought: Sought
    # None for a method or a keyword of a log alone, whose package is still to be found.
    provider: str | None
    caller: str | None = None  # None for the user's own code
    caller_module: str | None = None
    is_installed: bool = False  # whether the examined environment has these packages
    severity: Severity = "error"  # of the fault that it is about
    place: str | None = None  # the line at which a predicted fault happens
    reached: str | None = None  # the line of the user's code that leads there

    @property
    def other_package(self) -> str | None:
        """The caller, unless it is the provider itself, passing on what it was given."""
        return None if self.caller == self.provider else self.caller


def list_questions(snapshot: Snapshot, failure: Failure | None) -> list[Question]:
    found = _from_failure(snapshot, failure) if failure else _from_predictions(snapshot)
    return [
        question
        if is_from_index(question.caller, snapshot)
        else question._replace(caller_module=None)
        for question in found
        if is_from_index(question.provider, snapshot)
    ]


def is_from_index(package: str | None, snapshot: Snapshot) -> bool:
    """On an index, the name of a private package may belong to someone else."""
    return not any(snapshot.text(f"{origin}.{package}") for origin in ("checkout", "source"))


def _from_predictions(snapshot: Snapshot) -> Iterator[Question]:
    for item in snapshot.items("imports.lacking"):
        yield from _about_import(item, item.get("provider"))
    for item in snapshot.items("imports.removed"):
        # envdoctor's table has the provider's release. Only the index has the caller's.
        if item.get("name") and snapshot.text(f"package.{item.get('remover')}"):
            yield from _about_import(item, item["remover"])
    for item in snapshot.items("usage.missing_names"):
        if item["severity"] != "note":
            sought = Sought(item["kind"], item["name"], item["module"], item["owner"] or "")
            yield _predicted(sought, item["provider"], item["caller_module"], item)


def _about_import(item: Mapping[str, Any], provider: str | None) -> Iterator[Question]:
    if item.get("wanted") and provider and item.get("severity") != "note":
        module, _, name = item["wanted"].rpartition(".")
        sought = Sought("import" if item.get("name") else "module", name, module)
        caller_module = module_at(item.get("place", "").rpartition(", line")[0])
        yield _predicted(sought, provider, caller_module, item)


def _predicted(
    sought: Sought, provider: str, caller_module: str | None, item: Mapping[str, Any]
) -> Question:
    return Question(
        sought,
        provider,
        item.get("package"),
        caller_module,
        is_installed=True,
        severity=item.get("severity") or "error",
        place=item.get("place"),
        reached=item.get("reached"),
    )


def _from_failure(snapshot: Snapshot, failure: Failure) -> Iterator[Question]:
    """Each question is another reading of the same failure, the likeliest first."""
    sought = read_sought(failure)
    if sought is None:
        return
    writer = find_writer(failure, sought)
    caller, caller_module = (writer.package, writer.module) if writer else (None, None)
    if isinstance(snapshot.get("lack.providers"), (list, tuple)):
        for item in snapshot.items("lack.providers"):
            located = sought._replace(module=item["module"], owner=item["owner"] or "")
            yield Question(located, item["provider"], item["caller"], caller_module, True)
    elif not sought.owner:
        provider = guess_distribution(sought.dotted)
        # Without an environment, a missing top-level module means that nothing is installed.
        if sought.module and provider != caller and not is_users_own(sought.top_level, failure):
            yield Question(sought, provider, caller, caller_module)
    else:
        if sought.has_known_owner and any(places_in_log(failure, sought)):
            yield Question(sought, None, caller, caller_module)
        if entry := find_entry_function(failure, sought):
            yield Question(entry, guess_distribution(entry.module), caller, caller_module)

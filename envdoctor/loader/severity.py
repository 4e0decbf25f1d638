"""Grades the roots that cannot be loaded. It adds what is special to binaries to `Reachability`."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from envdoctor.environment.inventory import Inventory
from envdoctor.imports.entry_modules import is_private_submodule
from envdoctor.imports.reachability import Reachability
from envdoctor.loader.roots import STDLIB, Root
from envdoctor.model.facts import Severity


class RootSeverity:
    def __init__(
        self, roots: Sequence[Root], inventory: Inventory, reachability: Reachability
    ) -> None:
        self._roots, self._installed, self._reachability = roots, inventory.active, reachability

    def of_roots(self, failing: Collection[Root]) -> dict[Root, Severity]:
        """The severity of each root that one cause prevents from loading."""
        severities = {root: self._of_root(root) for root in failing}
        partly_working = {r.package for r in self._roots if r.module and r not in severities}
        for root, severity in severities.items():
            # If none of a package's extension modules loads, warn even about deeply nested ones.
            none_loads = root.module and not root.declared and root.package not in partly_working
            if none_loads and severity == "note" and self._is_in_use(root):
                severities[root] = "warning"
        return severities

    def _of_root(self, root: Root) -> Severity:
        reachability = self._reachability
        if root.declared:
            if root.module and reachability.is_needed_by_named(root.module):
                return "error"
            return "note" if reachability.is_narrowed and root.package == STDLIB else root.declared
        if root.module is None:
            return "note"
        return reachability.severity(self._installed[root.package], root.module, is_intact=True)

    def is_direct_child_or_declared(self, root: Root) -> bool:
        """Whether it is a direct child of its package, or a library that a table declares."""
        if root.module is None:
            return root.declared is not None
        distribution = self._installed.get(root.package)  # the standard library has none
        return not distribution or self._reachability.is_direct_child(distribution, root.module)

    def is_unused_public_module(self, root: Root) -> bool:
        """Whether it is a public module that the package's own source never needs."""
        is_public = root.module is not None and not is_private_submodule(root.module)
        return is_public and not self._is_imported_by_package(root)

    def is_loaded_on_demand(self, root: Root) -> bool:
        """Whether it is a private module that the package imports only inside functions."""
        source, distribution = self._reachability.source, self._installed[root.package]
        has_private_name = root.label.rpartition(".")[2].startswith("_")
        return has_private_name and source.imports_only_in_functions(distribution, root.label)

    def _is_in_use(self, root: Root) -> bool:
        is_off_path = self._reachability.is_off_program_path(root.label)
        return not is_off_path and self._is_imported_by_package(root)

    def _is_imported_by_package(self, root: Root) -> bool:
        return self._reachability.source.imports(self._installed[root.package], root.label)

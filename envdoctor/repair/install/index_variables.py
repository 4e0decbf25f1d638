"""Variables that send uv to the package index that the project, or the user's pip, is set to."""

from __future__ import annotations

import os
from collections.abc import Mapping

from envdoctor.project.model import Project
from envdoctor.releases.index.index_settings import IndexSettings
from envdoctor.releases.index.urls import is_local, local_path


def project_index_variables(project: Project | None) -> dict[str, str]:
    """For uv, and for our own reading of the index."""
    if project is None or not (project.index_url or project.extra_index_urls or project.find_links):
        return {}
    variables = {
        "PIP_INDEX_URL": project.index_url,
        "UV_DEFAULT_INDEX": project.index_url,
        "PIP_EXTRA_INDEX_URL": " ".join(project.extra_index_urls),
        "UV_INDEX": " ".join(project.extra_index_urls),
        "UV_INDEX_STRATEGY": project.extra_index_urls and "unsafe-best-match",  # as pip does
        "UV_FIND_LINKS": ",".join(project.find_links),
    }
    return {name: value for name, value in variables.items() if value}


def uv_index_variables(settings: IndexSettings, variables: Mapping[str, str]) -> dict[str, str]:
    """uv reads none of pip's settings. Variables keep a password out of the list of processes."""
    network = settings.network
    fallbacks = {
        "SSL_CERT_FILE": network.certificates,
        "SSL_CLIENT_CERT": network.client_certificate,
        "UV_INSECURE_HOST": " ".join(network.insecure_hosts),
        "ALL_PROXY": network.proxy,
        "UV_FIND_LINKS": ",".join(filter(_exists, variables.get("PIP_FIND_LINKS", "").split())),
    }
    added = {name: value for name, value in fallbacks.items() if value and not variables.get(name)}
    if settings.tool == "pip" and not settings.is_default:
        main, *extra = (index.url for index in settings.indexes)
        added["UV_DEFAULT_INDEX"] = main
        added["UV_INDEX"] = " ".join(filter(_exists, extra))
        added["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # pip takes the best of all indexes
    return added


def _exists(location: str) -> bool:
    """pip passes over a folder that is gone, where uv would stop."""
    if "://" not in location:
        return os.path.exists(location)
    return not is_local(location) or os.path.exists(local_path(location))

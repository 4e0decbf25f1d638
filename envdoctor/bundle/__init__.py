"""Packs the installed envdoctor and its dependencies into one zip application, envdoctor.pyz."""

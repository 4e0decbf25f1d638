"""Formats results for people.

`report`, `explanation` and `libraries` each turn a result into a page, made of the blocks
in `page`. `text`, `markdown` and `html` each print any page.
"""

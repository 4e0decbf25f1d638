# Modules that have been removed. Importing one fails, unless another package provides it.
# `check` looks for the entries of this folder in the source of packages, and `diagnose` looks for
# them in logs. A key is a module, or a dotted name. Its entry may have:
#   from:       the distribution that removed it; Python by default
#   since:      the first version without it
#   until:      the first version that has it again
#   backport:   a requirement that provides the module again
#   successor:  what code should use instead
#   hook:       a package that provides it through an import hook, so that no file shows it
#   errors:     the errors that its removal causes: `module` (No module named), `attribute` (module
#               has no attribute), `import` (cannot import name) or `method` (object has no attribute).
#               The default is `module` for a key without a dot, else `attribute` and `import`.
#   log_needs:  extra evidence that a log must give, because the same error has other causes.
#               `version`: Python is `since` or later. `package`: the import is not the user's own.
pkg_resources: {from: setuptools, since: "82", backport: setuptools<82, successor: importlib.metadata}

binhex: {since: "3.11"}
formatter: {since: "3.10", log_needs: [version, package]}
parser: {since: "3.10", successor: ast, log_needs: [version, package]}
symbol: {since: "3.10", successor: ast, log_needs: [version, package]}
dummy_threading: {since: "3.9", successor: threading}

asynchat: {since: "3.12", backport: pyasynchat, successor: asyncio}
asyncore: {since: "3.12", backport: pyasyncore, successor: asyncio}
distutils: {since: "3.12", backport: setuptools, hook: setuptools, successor: setuptools}
imp: {since: "3.12", backport: zombie-imp, successor: importlib}
smtpd: {since: "3.12", backport: standard-smtpd, successor: aiosmtpd}

aifc: {since: "3.13", backport: standard-aifc}
audioop: {since: "3.13", backport: audioop-lts}
cgi: {since: "3.13", backport: legacy-cgi, successor: email.message and urllib.parse}
cgitb: {since: "3.13", backport: legacy-cgi}
chunk: {since: "3.13", backport: standard-chunk, log_needs: [version]}
crypt: {since: "3.13", backport: crypt-r}
imghdr: {since: "3.13", backport: standard-imghdr}
lib2to3: {since: "3.13", log_needs: [version]}
mailcap: {since: "3.13", backport: standard-mailcap}
nis: {since: "3.13", log_needs: [version]}
nntplib: {since: "3.13", backport: standard-nntplib}
ossaudiodev: {since: "3.13", log_needs: [version]}
pipes: {since: "3.13", backport: standard-pipes, successor: shlex}
sndhdr: {since: "3.13", backport: standard-sndhdr}
spwd: {since: "3.13", log_needs: [version]}
sunau: {since: "3.13", backport: standard-sunau}
telnetlib: {since: "3.13", backport: standard-telnetlib}
uu: {since: "3.13", backport: standard-uu, successor: base64}
xdrlib: {since: "3.13", backport: standard-xdrlib}

# Packages that refuse an old version of a library that the standard library is linked to.
# Reading the version starts Python again, so it is done only if one of these packages is installed.
# below: the first Python that cannot be built with so old a library.
chromadb: {}  # SQLite
urllib3: {below: "3.10"}  # OpenSSL

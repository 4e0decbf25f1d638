# Packages that hand C++ objects to other packages' extensions.
# symbols: the prefixes of the mangled names of the package's functions.
# gcc_below: an extension is listed only if a GCC older than this built it.
torch:
  symbols: [_ZN3c10, _ZNK3c10, _ZN2at, _ZNK2at, _ZN5torch, _ZNK5torch]
  gcc_below: "5"

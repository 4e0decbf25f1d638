"""Two C++ test packages that crash if `captor` is imported before `victim`.

`captor` exports its own copy of the thread-local variables behind `std::call_once`, and libstdc++
binds to that copy. `victim` binds to libstdc++'s copy, so its `std::call_once` crashes.
"""

CAPTOR = """
namespace std { __thread void *__once_callable; __thread void (*__once_call)(); }
#include <string>
std::string greeting(const char *name) { return std::string("hello ") + name; }
"""
VICTIM = """
#include <mutex>
static std::once_flag flag;
static struct Start { Start() { std::call_once(flag, [] {}); } } start;
"""


def add_captor_and_victim(venv, cc, captor=CAPTOR):
    for name, source in (("captor", captor), ("victim", VICTIM)):
        extension = cc.extension(f"_{name}", source, "-pthread", cxx=True)
        files = {f"{name}/__init__.py": f"from . import _{name}", f"{name}/_{name}.so": extension}
        venv.add(name, files=files)

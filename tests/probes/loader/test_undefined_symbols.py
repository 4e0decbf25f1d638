"""Symbols that no loaded library defines."""

from tests.loader.packages import add_compiled, fails
from tests.support.command import finding
from tests.support.compiler import calls, runpath


def test_an_undefined_symbol_names_both_distributions(venv, cc):
    built_for = cc.library("new/libcore.so", "void core_open2(void) {}")
    installed = cc.library("old/libcore.so", "void core_open(void) {}")
    venv.add("base", "1.4", {"base/__init__.py": "", "base/libcore.so": installed})
    extension = cc.extension("fast", calls("core_open2"), built_for, runpath("$ORIGIN/../base"))
    add_compiled(venv, "plugin", extension, version="2.0")
    assert fails(venv, "import plugin", "undefined symbol: core_open2")
    message = finding(venv.check(), "undefined-symbol")["message"]
    assert "plugin 2.0" in message
    assert "base 1.4" in message


def test_the_other_string_abi_is_recognised(venv, cc):
    header = "#include <string>\nnamespace c10 { void log(std::string); }\n"
    core = cc.library("libc10.so", header + "void c10::log(std::string) {}", cxx=True)
    venv.add("torch", "2.7.0", {"torch/__init__.py": "", "torch/libc10.so": core})
    flags = (core, runpath("$ORIGIN/../torch"), "-D_GLIBCXX_USE_CXX11_ABI=0")
    add_compiled(
        venv, "ops", cc.extension("fast", header + 'void f() { c10::log(""); }', *flags, cxx=True)
    )
    assert fails(venv, "import ops", "undefined symbol: _ZN3c103logESs")
    assert "old C++11 ABI" in finding(venv.check(), "torch-extension-abi")["message"]

# Names that have been removed from modules of the standard library. modules.yaml has the format.
cgi.escape: {since: "3.8", successor: html.escape}
cgi.parse_qs: {since: "3.8", successor: urllib.parse.parse_qs}
cgi.parse_qsl: {since: "3.8", successor: urllib.parse.parse_qsl}
platform.dist: {since: "3.8", successor: the distro package}
platform.linux_distribution: {since: "3.8", successor: the distro package}
time.clock: {since: "3.8", successor: time.perf_counter}
base64.decodestring: {since: "3.9", successor: base64.decodebytes}
base64.encodestring: {since: "3.9", successor: base64.encodebytes}
fractions.gcd: {since: "3.9", successor: math.gcd}
plistlib.readPlist: {since: "3.9", successor: plistlib.load}
plistlib.writePlist: {since: "3.9", successor: plistlib.dump}
collections.Awaitable: {since: "3.10", successor: collections.abc.Awaitable}
collections.Callable: {since: "3.10", successor: collections.abc.Callable}
collections.Collection: {since: "3.10", successor: collections.abc.Collection}
collections.Container: {since: "3.10", successor: collections.abc.Container}
collections.Coroutine: {since: "3.10", successor: collections.abc.Coroutine}
collections.Generator: {since: "3.10", successor: collections.abc.Generator}
collections.Hashable: {since: "3.10", successor: collections.abc.Hashable}
collections.ItemsView: {since: "3.10", successor: collections.abc.ItemsView}
collections.Iterable: {since: "3.10", successor: collections.abc.Iterable}
collections.Iterator: {since: "3.10", successor: collections.abc.Iterator}
collections.KeysView: {since: "3.10", successor: collections.abc.KeysView}
collections.Mapping: {since: "3.10", successor: collections.abc.Mapping}
collections.MutableMapping: {since: "3.10", successor: collections.abc.MutableMapping}
collections.MutableSequence: {since: "3.10", successor: collections.abc.MutableSequence}
collections.MutableSet: {since: "3.10", successor: collections.abc.MutableSet}
collections.Sequence: {since: "3.10", successor: collections.abc.Sequence}
collections.Set: {since: "3.10", successor: collections.abc.Set}
collections.Sized: {since: "3.10", successor: collections.abc.Sized}
collections.ValuesView: {since: "3.10", successor: collections.abc.ValuesView}
asyncio.coroutine: {since: "3.11", successor: async def}
inspect.ArgSpec: {since: "3.11", successor: inspect.FullArgSpec}
inspect.formatargspec: {since: "3.11", successor: inspect.signature}
inspect.getargspec: {since: "3.11", successor: inspect.getfullargspec}
configparser.SafeConfigParser: {since: "3.12", successor: configparser.ConfigParser}
importlib.abc.Finder: {since: "3.12", successor: importlib.abc.MetaPathFinder}
locale.format: {since: "3.12", successor: locale.format_string}
pkgutil.ImpImporter: {since: "3.12", successor: importlib}
pkgutil.ImpLoader: {since: "3.12", successor: importlib}
ssl.match_hostname: {since: "3.12", successor: ssl.SSLContext.check_hostname}
ssl.wrap_socket: {since: "3.12", successor: ssl.SSLContext.wrap_socket}
unittest.findTestCases: {since: "3.13", successor: unittest.TestLoader}
unittest.makeSuite: {since: "3.13", successor: unittest.TestLoader}
ast.Bytes: {since: "3.14", successor: ast.Constant}
ast.Ellipsis: {since: "3.14", successor: ast.Constant}
ast.NameConstant: {since: "3.14", successor: ast.Constant}
ast.Num: {since: "3.14", successor: ast.Constant}
ast.Str: {since: "3.14", successor: ast.Constant}
importlib.abc.Traversable: {since: "3.14", successor: importlib.resources.abc.Traversable, log_needs: [version]}
pkgutil.find_loader: {since: "3.14", successor: importlib.util.find_spec}
pkgutil.get_loader: {since: "3.14", successor: importlib.util.find_spec}
sqlite3.version: {since: "3.14", successor: sqlite3.sqlite_version}
urllib.request.FancyURLopener: {since: "3.14", successor: urllib.request.urlopen}
urllib.request.URLopener: {since: "3.14", successor: urllib.request.urlopen}

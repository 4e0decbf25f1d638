# Methods that have been removed from classes of the standard library. The source of a package does
# not show the class of an object, so `check` cannot predict these. ../modules.yaml has the format.
array.array.fromstring: {since: "3.9", errors: [method]}
array.array.tostring: {since: "3.9", errors: [method]}
html.parser.HTMLParser.unescape: {since: "3.9", errors: [method]}
threading.Thread.isAlive: {since: "3.9", errors: [method]}
xml.etree.ElementTree.Element.getchildren: {since: "3.9", errors: [method]}
xml.etree.ElementTree.Element.getiterator: {since: "3.9", errors: [method]}
xml.etree.ElementTree.ElementTree.getiterator: {since: "3.9", errors: [method]}
configparser.ConfigParser.readfp: {since: "3.12", errors: [method]}

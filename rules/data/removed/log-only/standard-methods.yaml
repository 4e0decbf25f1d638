# Methods that have been removed from classes of the standard library. The source of a package does
# not show the class of an object, so `check` cannot predict these. ../modules.yaml has the format.
array.array.fromstring: {since: "3.9"}
array.array.tostring: {since: "3.9"}
html.parser.HTMLParser.unescape: {since: "3.9"}
threading.Thread.isAlive: {since: "3.9"}
xml.etree.ElementTree.Element.getchildren: {since: "3.9"}
xml.etree.ElementTree.Element.getiterator: {since: "3.9"}
xml.etree.ElementTree.ElementTree.getiterator: {since: "3.9"}
configparser.ConfigParser.readfp: {since: "3.12"}

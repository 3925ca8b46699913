"""Takes the place of `import json` in a stand-in target, where that is half of every start."""

from _json import encode_basestring_ascii, make_encoder, make_scanner


class QuickJson:
    """The usual calls go straight to the C code of `json`, and any other to `json` itself."""

    strict, object_hook, object_pairs_hook = True, None, None
    parse_int, parse_float, parse_constant = int, float, float

    def __init__(self):
        self.scan = make_scanner(self)
        style = encode_basestring_ascii, None, ": ", ", ", False, False, True
        self.pieces = make_encoder(None, None, *style)

    def __getattr__(self, name):
        return getattr(__import__("json"), name)

    def loads(self, given, **options):
        try:
            text = given.decode() if isinstance(given, bytes) else given
            value, end = self.scan(text, 0)
            if not options and text[end:] in ("", "\n"):
                return value
        except Exception:
            pass
        return __import__("json").loads(given, **options)

    def dumps(self, value, **options):
        if options:
            return __import__("json").dumps(value, **options)
        return "".join(self.pieces(value, 0))


json = QuickJson()

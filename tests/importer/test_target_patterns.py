import pytest

from postrender.importer.target_patterns import as_globs


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("^(web|api)$", ["web", "api"]),
        ("^web$|^api$", ["web", "api"]),
        ("shop-(?:web|db(-[0-9])?)", ["shop-web", "shop-db", "shop-db-[0-9]"]),
        (".*-web.+", ["*-web?*"]),
        (r"a\.b.c", ["a.b?c"]),
        ("routes.example.com", ["routes.example.com"]),
        ("[^k].*", ["[!k]*"]),
        ("web-*", None),
        (r"db-\d+", None),
        ("(?i)web", None),
    ],
)
def test_globs(pattern, expected):
    assert as_globs(pattern) == expected

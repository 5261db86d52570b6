"""A pod's name servers and host aliases."""

from postrender.kube.validation.cursor import Cursor
from postrender.kube.validation.formats import (
    DNS_SUBDOMAIN,
    IP_ADDRESS,
    pattern,
)
from postrender.kube.validation.rule import (
    Problems,
    formatted,
    reads,
    required,
)

_SEARCH_DOMAIN = pattern("a lower-case domain name", r"\.|(_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?(\.|\Z))+")
_LONGEST_LISTS = {"nameservers": 3, "searches": 32}


@reads(*_LONGEST_LISTS)
def lists_fit_resolver(config: Cursor) -> Problems:
    for key, longest in _LONGEST_LISTS.items():
        if len(list(config[key])) > longest:
            yield config[key].wrong(f"can have at most {longest} entries")


RULES = {
    "PodDNSConfig": [formatted("nameservers", IP_ADDRESS), formatted("searches", _SEARCH_DOMAIN), lists_fit_resolver],
    "PodDNSConfigOption": [required("name")],
    "HostAlias": [formatted("ip", IP_ADDRESS), formatted("hostnames", DNS_SUBDOMAIN)],
}

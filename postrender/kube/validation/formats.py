"""The formats of strings that rules in several areas ask for."""

import re
from collections.abc import Callable

from postrender.kube import names


class Format:
    def __init__(self, description: str, accepts: Callable[[str], object]) -> None:
        self.description = description  # it follows "use"
        self.accepts = accepts


def pattern(description: str, expression: str) -> Format:
    """The expression is compiled on first use, since most runs need few of them."""
    return Format(description, lambda text: re.fullmatch(expression, text))


def ip_version(text: str) -> int | None:
    """4 or 6, or None if it is no address."""
    from ipaddress import ip_address

    try:
        return None if "%" in text else ip_address(without_leading_zeros(text)).version
    except ValueError:
        return None


def without_leading_zeros(address: str) -> str:
    """The API server still takes 010.0.0.1 for 10.0.0.1."""
    return address if ":" in address else re.sub(r"\b0+(?=[0-9])", "", address)


def _is_cidr(text: str) -> bool:
    address, _, length = text.partition("/")
    version = ip_version(address)
    if version is None or not re.fullmatch("[0-9]{1,3}", length):
        return False
    return int(length) <= (32 if version == 4 else 128)


def _is_port_name(text: str) -> bool:
    return len(text) <= 15 and names.is_dns_label(text) and "--" not in text and any(map(str.isalpha, text))


def _is_data_key(text: str) -> bool:
    return text != "." and not text.startswith("..") and re.fullmatch(r"[-._a-zA-Z0-9]{1,253}", text) is not None


def _is_path_segment(text: str) -> bool:
    return text not in (".", "..") and "/" not in text and "%" not in text


DNS_LABEL = Format(f"{names.DNS_LABEL_RULE}, with a letter or digit at each end", names.is_dns_label)
DNS_SUBDOMAIN = Format(
    "at most 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end", names.is_dns_subdomain
)
SERVICE_NAME = Format(
    f"{names.DNS_LABEL_RULE}, with a letter first and a letter or digit last",
    lambda text: names.is_dns_label(text) and text[0].isalpha(),
)
PATH_SEGMENT = Format("a name without '/' and '%'", _is_path_segment)
LABEL_KEY = Format(names.KEY_RULE, names.is_qualified_name)
ANNOTATION_KEY = Format(names.KEY_RULE, lambda text: names.is_qualified_name(text.lower()))
LABEL_VALUE = Format(names.WORD_RULE, names.is_label_value)
PORT_NAME = Format(
    "a name of at most 15 lower-case letters, digits and '-', with a letter; a port's number needs no quotes",
    _is_port_name,
)
DATA_KEY = Format("at most 253 letters, digits, '-', '_' and '.', with no '..' at the start", _is_data_key)
IP_ADDRESS = Format("an IP address", ip_version)
CIDR = Format("an address range such as 10.0.0.0/8", _is_cidr)
NO_BACKSTEPS = Format("a path without '..'", lambda text: ".." not in text.split("/"))
RELATIVE_PATH = Format("a relative path without '..'", lambda text: text[:1] != "/" and NO_BACKSTEPS.accepts(text))

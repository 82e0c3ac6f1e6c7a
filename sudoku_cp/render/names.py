"""The names of techniques and rules, as players write them."""

import re

_IRREGULAR = {
    "bug": "Bivalue universal grave",
    "rule": "Variant rule",
    "rule-lookahead": "Variant rule, one step ahead",
    "dynamic-chain-plus": "Dynamic chain with patterns",
    "two-string-kite": "Two-string kite",
    "finned-x-wing": "Finned X-wing",
    "sashimi-x-wing": "Sashimi X-wing",
    "sue-de-coq": "Sue de Coq",
    "als-xz": "ALS-XZ",
}


def spoken(name: str) -> str:
    """Such as "Naked pair" for "naked-pair", and "XY-wing" for "xy-wing"."""
    words = _IRREGULAR.get(name) or name.replace("-", " ").capitalize()
    letters = r"(?i)^([w-z]+|xv)( |$)|\b(xv|als|aic)\b"
    return re.sub(letters, lambda found: found[0].upper().replace(" ", "-"), words)

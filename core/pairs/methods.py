from enum import StrEnum


class Method(StrEnum):
    # The smallest subtree under the sentence's root that covers the shared words.
    ROOTED = "rooted"
    # The same with inner roots, and with deletion inside a bunsetsu.
    MULTI_ROOT = "multi-root+"
    # `multi-root+` under the grammar rules.
    REFINED = "refined"


DEFAULT_METHOD = Method.REFINED

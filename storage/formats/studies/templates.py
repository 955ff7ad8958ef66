"""The Jinja templates in resources/rating."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from resources import RESOURCES


def render(name: str, **values: Any) -> str:
    """Everything is escaped for HTML. The templates take their `tr` from `values`."""
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "rating"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name).render(**values)

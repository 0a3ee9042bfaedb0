"""Checking a document against a pydantic model, with each fault put in plain words at its place."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from qtgames.engine.problems import BadFile, Problem, quote

_CAUSES = {
    "bool": "must be true or false",
    "dict": "must be an object",
    "finite_number": "must be a finite number",
    "float": "must be a number",
    "greater_than": "must be more than {gt:,.10g}",
    "greater_than_equal": "must be at least {ge:,.10g}",
    "int": "must be a whole number",
    "less_than_equal": "must be at most {le:,.10g}",
    "list": "must be a list",
    "literal_error": "must be {expected}",
    "model": "must be an object",
    "string": "must be text",
    "tuple": "must be a list",
}


def _no_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {quote(value)}")
    return value


Number = Annotated[float, BeforeValidator(_no_switch)]
Whole = Annotated[int, BeforeValidator(_no_switch)]


class Schema(BaseModel):
    """Unknown fields pass: the document, not the model, is what gets saved again."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class NamedSchema(Schema):
    name: str = "Untitled"
    author: str | None = None


M = TypeVar("M", bound=BaseModel)


def validate(schema: type[M], document: object, *within: int | str) -> M:
    """Raises BadFile with every fault. `within` is the path to `document`, if it is part of a larger one."""
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        raise BadFile(Problem(_place(within + fault["loc"]), _cause(fault)) for fault in faults) from error


def check_header(document: Mapping[str, Any], format_name: str, newest: int = 1) -> None:
    """Refuse another format or a newer version before its fields are judged by the wrong rules."""
    if document.get("format") != format_name:
        raise BadFile.because(f'must be "{format_name}", not {quote(document.get("format"))}', "format")
    version = validate(_Versioned, document).version
    if version > newest:
        raise BadFile.because(
            f"this file is version {version}, from a newer qtgames; this one reads up to version {newest}", "version"
        )
    if version < 1:
        raise BadFile.because(f"must be at least 1, not {version}", "version")


class _Versioned(Schema):
    version: Whole


def _place(path: tuple[int | str, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else "." + quote(step).strip('"') for step in path)
    return "".join(steps).removeprefix(".")


def _cause(fault: Mapping[str, Any]) -> str:
    kind, context = fault["type"], fault.get("ctx", {})
    if kind == "missing":
        return "is missing"
    if kind == "value_error":
        return str(context["error"])
    if kind == "too_short":
        return f"must list at least {context['min_length']:,}, not {context['actual_length']:,}"
    if kind == "too_long":
        return f"must list at most {context['max_length']:,}, not {len(fault['input']):,}"
    wording = _CAUSES.get(kind) or _CAUSES.get(kind.split("_")[0])
    return f"{wording.format(**context) if wording else fault['msg']}, not {quote(fault['input'])}"

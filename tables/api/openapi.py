"""The OpenAPI description, made from the routes and from the types that they decode and encode."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import metadata
from typing import Any

import msgspec
from django.urls import URLResolver, get_resolver

from tables.api.guard import Caller, Error, Operation
from tables.api.reports import READ_REPORT
from tables.audit.exports.orders import MEDIA_TYPES
from tables.audit.exports.report_form import FORMATS
from tables.audit.reports.catalogue import REPORTS
from tables.audit.sheets.sheet import Column

Json = dict[str, Any]

_ERRORS = {
    400: "The request is malformed.",
    401: "There is no valid token.",
    403: "The token is not for that.",
    404: "There is no such thing.",
    409: "The rules, the records or the moment are against it.",
    413: "The request is too large.",
    429: "Too many commands. Send it again.",
    503: "The database, or an archive file, is out of reach. Send it again.",
}
_COLUMN_TYPES: dict[str, Json] = {
    "text": {"type": ["string", "null"]},
    "money": {"type": ["string", "null"], "format": "decimal"},
    "day": {"type": ["string", "null"], "format": "date"},
    "time": {"type": ["string", "null"], "examples": ["2026-03-31 21:15:00+01:00"]},
    **{kind: {"type": ["integer", "null"]} for kind in ("id", "count")},
    **{kind: {"type": ["number", "null"]} for kind in ("percent", "number", "hours")},
}


def read_description(_caller: Caller) -> Json:
    """This description."""
    return description()


@cache
def description() -> Json:
    routes = dict(_routes(get_resolver().url_patterns))
    operations = [each for methods in routes.values() for each in methods.values()]
    used = (type_ for each in operations for type_ in (each.answers, each.body, each.query))
    types = list(dict.fromkeys([Error, *filter(None, used)]))
    found, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(types, found, strict=True))
    paths: Json = {}
    for route, methods in routes.items():
        for method, operation in methods.items():
            described = _described(route, operation, schemas, components)
            address = re.sub(r"<\w+:(\w+)>", r"{\1}", route)
            paths.setdefault(address, {})[method.lower()] = described
            if operation is READ_REPORT:
                paths |= {own: {"get": report} for own, report in _reports(described)}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Cutcard",
            "version": metadata.version("cutcard"),
            "description": "Amounts are decimal strings. Later releases may add fields and types. "
            "The socket /ws/tables/{table_code} carries the same commands and views.",
        },
        "security": [{"token": []}],
        "paths": _portable(paths),
        "components": {
            "schemas": _portable(components),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _routes(patterns: list[Any], prefix: str = "/") -> Iterator[tuple[str, dict[str, Operation]]]:
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns, route)
        elif operations := getattr(pattern.callback, "operations", None):
            yield route, operations


def _described(
    route: str, operation: Operation, schemas: dict[Any, Json], components: Json
) -> Json:
    def content(type_: Any) -> Json:
        if type_ is str:
            return {"content": {"text/plain": {"schema": schemas[str]}}}
        return {"content": {"application/json": {"schema": schemas.get(type_, {})}}}

    parameters = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer" if kind == "int" else "string"},
        }
        for kind, name in re.findall(r"<(\w+):(\w+)>", route)
    ]
    if operation.query:
        options = components[operation.query.__name__]["properties"]
        parameters += [{"name": name, "in": "query", "schema": it} for name, it in options.items()]
    responses = {str(operation.status): {"description": "Done.", **content(operation.answers)}}
    described = {
        "operationId": operation.run.__name__,
        "summary": (operation.run.__doc__ or "").strip(),
        "parameters": parameters,
        "responses": responses,
    }
    if operation.body:
        described["requestBody"] = {"required": True, **content(operation.body)}
    if route.startswith("/api/"):
        responses |= {
            str(it): {"description": why, **content(Error)} for it, why in _ERRORS.items()
        }
        return described
    # A monitor's routes take no token, or one of their own.
    responses["default"] = {"description": "See the manual's page on operations."}
    return described if operation.needs else described | {"security": []}


def _reports(described: Json) -> Iterator[tuple[str, Json]]:
    """An address for each report, with the rows of each of its layouts."""
    for name, report in REPORTS.items():
        layouts = [
            {"title": by, "type": "array", "items": _row(layout.columns)}
            for by, layout in report.layouts.items()
        ]
        content: Json = {MEDIA_TYPES[each]: {} for each in FORMATS}
        content[MEDIA_TYPES["json"]] = {"schema": {"anyOf": layouts}}
        narrowed: dict[str, Json] = {
            "by": {"schema": {"enum": list(report.layouts)}},
            "player": {"required": True},
        }
        takes = dict.fromkeys(("cost", "occupancy"), report.is_a_plan)
        takes |= dict.fromkeys(("from", "to"), not report.is_a_plan)
        takes["player"] = report.is_of_a_player
        options = [
            each | narrowed.get(each["name"], {})
            for each in described["parameters"]
            if each["in"] == "query" and takes.get(each["name"], True)
        ]
        rows = {"200": {"description": str(report.arithmetic), "content": content}}
        own = {
            "operationId": f"read_report_{name.replace('-', '_')}",
            "summary": str(report.answers),
            "parameters": options,
            "responses": described["responses"] | rows,
        }
        yield f"/api/reports/{name}", described | own


def _row(columns: Sequence[Column]) -> Json:
    properties = {
        each.key: _COLUMN_TYPES[each.kind] | {"title": str(each.title)} for each in columns
    }
    required = [each.key for each in columns if each.is_in_use is None]
    return {"type": "object", "properties": properties, "required": required}


def _portable(part: Any) -> Any:
    """JSON Schema's patterns are JavaScript's, which spell the ends of a text differently."""
    if isinstance(part, dict):
        if isinstance(pattern := part.get("pattern"), str):
            part = part | {"pattern": pattern.replace(r"\A", "^").replace(r"\Z", "$")}
        return {name: _portable(each) for name, each in part.items()}
    return [_portable(each) for each in part] if isinstance(part, list) else part


READ_DESCRIPTION = Operation(read_description, frozenset(), dict[str, Any])

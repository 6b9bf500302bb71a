"""Another system, every one of whose answers is held to the OpenAPI description."""

import json
import re
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator

from tables.access.tokens import issue_token
from tables.api.openapi import description
from tables.core.actor import SYSTEM, Role


def closed(schema):
    """The description allows for later fields. Today's answers may have none that it lacks."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    is_an_object = schema.get("type") == "object" and "properties" in schema
    no_more = {"additionalProperties": False} if is_an_object else {}
    return {name: closed(each) for name, each in schema.items()} | no_more


@cache
def validator_of(method, path, status):
    paths = description()["paths"]
    alike = (each for each in paths if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), path))
    content = paths[path if path in paths else next(alike)][method]["responses"][str(status)]
    schema = content["content"]["application/json"]["schema"]
    return Draft202012Validator(closed(schema | {"components": description()["components"]}))


class System:
    def __init__(self, role=Role.AUDITOR, *where, secret=None, **limits):
        secret = secret or issue_token(SYSTEM, role, "system", *where, **limits)
        self.client, self.cursor = Client(headers={"Authorization": f"Bearer {secret}"}), ""

    def ask(self, method, address, body=None):
        """The status and the JSON."""
        sent = "" if body is None else json.dumps(body)
        answer = self.client.generic(method.upper(), address, sent, "application/json")
        validator_of(method, address.partition("?")[0], answer.status_code).validate(answer.json())
        return answer.status_code, answer.json()

    def get(self, address):
        status, answer = self.ask("get", address)
        assert status == 200, answer
        return answer

    def page(self, limit):
        page = self.get(f"/api/feed?after={self.cursor}&limit={limit}")
        assert len(page["items"]) <= limit
        assert re.fullmatch(r"[\w.-]+", page["next"])
        self.cursor = page["next"]
        return page["items"]

    def news(self, limit=100):
        return [item for page in iter(lambda: self.page(limit), []) for item in page]

"""Prints the TypeScript types of what the server sends its screens, for `make lint`."""

import django
from msgspec import inspect

PLAIN = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.DecimalType: "string",
    inspect.UUIDType: "string",
    inspect.NoneType: "null",
}


class Declarations:
    """Each struct that is met becomes an interface of the same name."""

    def __init__(self):
        self.interfaces = {}

    def name_of(self, type_):
        match type_:
            case inspect.StructType():
                return self._declare(type_)
            case inspect.UnionType():
                return " | ".join(map(self.name_of, type_.types))
            case inspect.LiteralType():
                return " | ".join(map(repr, type_.values))
            case inspect.EnumType():
                return " | ".join(repr(member.value) for member in type_.cls)
            case inspect.CollectionType():
                return f"Array<{self.name_of(type_.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(self.name_of, type_.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self.name_of(type_.value_type)}>"
        return PLAIN[type(type_)]

    def _declare(self, struct):
        name = struct.cls.__name__
        if name not in self.interfaces:
            may_omit = struct.cls.__struct_config__.omit_defaults
            fields = [f"{struct.tag_field}: {struct.tag!r}"] if struct.tag else []
            for field in struct.fields:
                mark = "?" if may_omit and not field.required else ""
                fields.append(f"{field.encode_name}{mark}: {self.name_of(field.type)}")
            self.interfaces[name] = f"interface {name} {{ {'; '.join(fields)} }}"
        return f"Server.{name}"


def main():
    django.setup()
    from tables.machine.commands import AnyCommand
    from tables.play.screen_data import View
    from tables.play.screen_data.editor import EditorAnswer, Touched
    from tables.play.screen_data.my_play import MyPlay
    from tables.play.screens.asking_who import WhoIsIt
    from tables.play.screens.buying_in import BuyInTerms, BuyInView
    from tables.play.screens.my_play import Tightening

    declared = Declarations()
    fetched = [EditorAnswer, Touched, BuyInTerms, BuyInView, WhoIsIt, MyPlay, Tightening]
    sent = inspect.multi_type_info([View, *fetched, AnyCommand])
    *_, commands = map(declared.name_of, sent)
    lines = [*declared.interfaces.values(), f"type AnyCommand = {commands}"]
    print("declare namespace Server {", *lines, sep="\n  ", end="\n}\n")


if __name__ == "__main__":
    main()

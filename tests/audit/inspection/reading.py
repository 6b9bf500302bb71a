"""An inspector's pack, as somebody who unzips it finds it."""

import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

from tests.audit.history import csv_rows


class OpenedPack:
    def __init__(self, content):
        with ZipFile(BytesIO(content)) as pack:
            self.files = {name: pack.read(name) for name in pack.namelist()}

    @property
    def contents(self):
        body = self.files["contents.html"].decode().partition("<body>")[2]
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())

    def rows(self, part):
        return csv_rows(self.files[f"{part}.csv"])

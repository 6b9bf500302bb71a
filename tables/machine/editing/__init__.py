"""The editor: from what somebody says lies on the felt, to the edits of a `correct`."""

from tables.machine.editing.sketch import Asked, Sketch

"""Every sentence that can be stored. Reword one freely, but never rename or remove one."""

from tables.core.sentences.dealing import *
from tables.core.sentences.flaws import *
from tables.core.sentences.news import *
from tables.core.sentences.phrases import *
from tables.core.sentences.refusals import *
from tables.core.sentences.rules import *

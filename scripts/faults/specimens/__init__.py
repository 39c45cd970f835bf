"""Valid input of every kind that Kyberlink decodes, and ways to spoil it."""

from typing import Any

Json = dict[str, Any]

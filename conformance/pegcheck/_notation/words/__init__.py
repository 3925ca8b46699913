"""The English words that pegcheck knows, by their job."""

from pegcheck._notation.words.messages import *  # noqa: F403
from pegcheck._notation.words.names import *  # noqa: F403
from pegcheck._notation.words.roles import *  # noqa: F403
from pegcheck._notation.words.standards import *  # noqa: F403

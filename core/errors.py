class SenteiError(Exception):
    """Something the user can act on. The message is one translated line that names the cause."""


class Cancelled(Exception):
    """Raised inside a job when the user has asked it to stop."""

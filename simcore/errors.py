"""The one error that is the user's to mend, and the notices that are not errors."""

import logging

notices = logging.getLogger("grandline")


class InputError(ValueError):
    """Bad input. The message says what was found and what would work, and is shown without a traceback."""

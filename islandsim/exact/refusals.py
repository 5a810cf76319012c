"""What is said when a fight cannot be solved."""

from simcore.inputs.errors import InputError, OptionName


def too_large(cause: str) -> InputError:
    return InputError(
        f"A fight is too large to work out exactly: {cause}. Leave out ", OptionName("exact"), " to sample it instead."
    )

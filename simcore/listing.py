"""The answer to "what can I change?", made from the declared settings."""

from collections.abc import Iterable

from simcore.inputs.settings import Setting, Settings, shown
from simcore.result import Entry, Table


def settings_table(settings: Settings) -> Table:
    """Every setting, one to a row, for spreadsheets and JSON."""
    return Table(f"{settings.game}-settings", [_row(settings, setting) for setting in settings.declared.values()])


def _row(settings: Settings, setting: Setting) -> dict[str, Entry]:
    return {
        "name": setting.name,
        "group": setting.group,
        "value": settings[setting.name],
        "default": setting.default,
        "allowed": str(setting.allowed),
        "meaning": setting.meaning,
        "assumed": setting.assumed and setting.name not in settings.changes,
    }


def settings_summary(heading: str, settings: Settings, some: Iterable[Setting], note: str = "") -> Table:
    """Some settings, for reading."""
    rows = [
        {"Setting": each.name, "Now": shown(settings[each.name]), "May be": str(each.allowed), "Meaning": each.meaning}
        for each in some
    ]
    return Table(heading, rows, note)


def group_summary(settings: Settings, group: str, note: str = "") -> Table:
    return settings_summary(group, settings, [each for each in settings.declared.values() if each.group == group], note)
